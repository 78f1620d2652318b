#ifdef __AVR_3_BYTE_PC__
#error "choose a chip with at most 128 KB of flash: on larger ones, clang misreads arguments on the stack"
#endif

#include "../../board/stops.h"

CALL_HOST("ret");

ASM_STOP(__kit_fault,
  "nop\n"
  "jmp __kit_fault_by_hand\n");

/* Objects ask for libgcc's start-up code by these names, and the runtime does that work itself. */
__asm__(".irp name, __do_copy_data, __do_clear_bss, __do_global_ctors, __do_global_dtors\n"
  ".globl \\name\n"
  ".set \\name, __kit_fault\n"
  ".endr\n");

#ifndef KIT_OWN_STARTUP
/* A case takes over an interrupt by defining __vector_N, as avr-libc's ISR does. */
__asm__(".pushsection .vectors, \"ax\"\n"
  "jmp Reset_Handler\n"
  ".irp tens, ,1,2,3,4,5\n"
  ".irp ones, 0,1,2,3,4,5,6,7,8,9\n"
  ".if \\tens\\ones > 0 && \\tens\\ones <= 56\n"
  ".weak __vector_\\tens\\ones\n"
  ".set __vector_\\tens\\ones, __kit_fault\n"
  "jmp __vector_\\tens\\ones\n"
  ".endif\n"
  ".endr\n"
  ".endr\n"
  ".popsection\n");

ASM_WEAK(Reset_Handler,
  "clr r1\n"
  "out 0x3f, r1\n"
  "ldi r28, lo8(__StackTop - 1)\n"
  "ldi r29, hi8(__StackTop - 1)\n"
  "out 0x3e, r29\n"
  "out 0x3d, r28\n"
  "call __kit_run_main\n");
#endif

static void prepare_processor(void) {}

static void write_by_hand(int descriptor, const volatile char *bytes, word size) {
  enum { UCSR0B = 0xc1, TXEN0 = 8, UDR0 = 0xc6 };
  (void)descriptor;
  *(volatile char *)UCSR0B = TXEN0;
  while (size--) *(volatile char *)UDR0 = *bytes++;
}

/* Nothing can end this qemu from inside, so the status is only printed. */
static void exit_by_hand(int status) {
  struct text line;
  line.length = 0;
  add_string(&line, "kit-rt: exit ");
  add_int(&line, status);
  add_char(&line, '\n');
  write_by_hand(2, line.bytes, line.length);
  for (;;) __asm__ volatile("sleep");
}

#include "helpers.h"
