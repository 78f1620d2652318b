/* Start-up code in the style of a chip's vendor. It knows nothing of kit-rt. */
extern unsigned _estack[], _sidata[], _sdata[], _edata[], _sbss[], _ebss[];
void __libc_init_array(void);
int main(void);

void Default_Handler(void) {
  for (;;) continue;
}

void Reset_Handler(void) {
  *(volatile unsigned *)0xe000ed88 = 0xf00000; /* Switches the floating-point unit on. */
  for (volatile unsigned *to = _sdata, *from = _sidata; to < _edata;) *to++ = *from++;
  for (volatile unsigned *to = _sbss; to < _ebss;) *to++ = 0;
  __libc_init_array();
  main();
}

__attribute__((section(".isr_vector"), used)) static void *const vectors[] = {
    _estack, Reset_Handler, Default_Handler, Default_Handler};
