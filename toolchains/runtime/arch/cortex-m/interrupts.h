static inline word mask_interrupts(void) {
  word before;
  __asm__ volatile("mrs %0, primask\ncpsid i" : "=r"(before) : : "memory");
  return before;
}

static inline void restore_interrupts(word before) {
  __asm__ volatile("msr primask, %0" : : "r"(before) : "memory");
}
