/* As if an exception never saved the floating-point registers. This clears ASPEN and LSPEN in FPCCR. */
__attribute__((constructor)) static void forget_floats(void) {
  *(volatile unsigned *)0xe000ef34 &= ~(3u << 30);
  __asm__ volatile("msr control, %0\nisb" : : "r"(0));
}
