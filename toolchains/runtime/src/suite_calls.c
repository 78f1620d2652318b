/* The bundled suite makes its system calls through this, so that they need no C library. It is not
 * in a header: on i386 only mmap2 gets its sixth argument. */
WEAK long __kit_linux_call(word number, word a, word b, word c, word d, word e, word f) {
  return SYSTEM_CALL(number, a, b, c, d, e, f);
}
