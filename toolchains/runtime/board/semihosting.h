/* Output and the exit status of a program that is run by hand, with qemu's -semihosting. kit-rt
 * itself leaves that off, since it would let a case open any file of the host. */

DEFINED_IN_ASSEMBLY long __kit_semihost(word operation, const volatile word *arguments);

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

static void write_by_hand(int descriptor, const volatile char *bytes, word size) {
  static word handles[2];
  volatile word arguments[3];
  if (!handles[descriptor - 1]) {
    /* The mode in which the terminal is opened chooses between standard output and standard error. */
    arguments[0] = (word) ":tt";
    arguments[1] = descriptor * 4;
    arguments[2] = 3;
    handles[descriptor - 1] = __kit_semihost(SYS_OPEN, arguments);
  }
  arguments[0] = handles[descriptor - 1];
  arguments[1] = (word)bytes;
  arguments[2] = size;
  __kit_semihost(SYS_WRITE, arguments);
}

static void exit_by_hand(int status) {
  volatile word arguments[2];
  arguments[0] = APPLICATION_EXIT;
  arguments[1] = status;
  __kit_semihost(SYS_EXIT_EXTENDED, arguments);
}
