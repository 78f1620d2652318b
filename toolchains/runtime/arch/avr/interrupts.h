#define SREG (*(volatile unsigned char *)0x5f)

static inline word mask_interrupts(void) {
  word before = SREG;
  __asm__ volatile("cli" : : : "memory");
  return before;
}

static inline void restore_interrupts(word before) {
  __asm__ volatile("" : : : "memory");
  SREG = before;
}
