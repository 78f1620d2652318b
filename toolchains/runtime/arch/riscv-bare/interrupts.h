/* The bit of mstatus that lets interrupts in. */
#define MIE "8"

static inline word mask_interrupts(void) {
  word before;
  __asm__ volatile("csrrci %0, mstatus, " MIE : "=r"(before) : : "memory");
  return before;
}

static inline void restore_interrupts(word before) {
  __asm__ volatile("andi %0, %0, " MIE "\ncsrs mstatus, %0" : "+r"(before) : : "memory");
}
