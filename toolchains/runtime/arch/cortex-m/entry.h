/* All assembly in this folder keeps to the instructions of ARMv6-M, but for floating point. */
#include "../../board/semihosting.h"
#include "../../board/stops.h"

CALL_HOST("bx lr");

/* kit-rt steps through the first instruction, since qemu 7.2 does not show this register. */
ASM_STOP(__kit_fault,
  "mrs r0, psp\n"
  "bl __kit_fault_by_hand\n");

ASM_LOCAL(__kit_semihost,
  "bkpt #0xab\n"
  "bx lr\n");

#ifndef KIT_OWN_STARTUP
/* A case takes over an exception by defining a function of its CMSIS name. Until then that name
 * has no size, so that no stack shows it in place of __kit_fault. */
#define HANDLER_SLOT(name) \
  ".weak " name "\n.thumb_set " name ", __kit_fault\n.size " name ", 0\n.word " name "\n"

#define TEN(t) ", " #t "0, " #t "1, " #t "2, " #t "3, " #t "4, " #t "5, " #t "6, " #t "7, " #t "8, " #t "9"
#ifdef __ARM_ARCH_6M__
#define INTERRUPTS TEN() TEN(1) TEN(2) ", 30, 31"
#else
#define INTERRUPTS \
  TEN() TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7) TEN(8) TEN(9) TEN(10) TEN(11) TEN(12)
#endif

__asm__(".pushsection .vectors, \"a\"\n"
  ".word __StackTop, Reset_Handler\n"
  ".irp name, NMI, HardFault, MemManage, BusFault, UsageFault, SecureFault\n"
  HANDLER_SLOT("\\name\\()_Handler")
  ".endr\n"
  ".word 0, 0, 0\n"
  HANDLER_SLOT("SVC_Handler")
  HANDLER_SLOT("DebugMon_Handler")
  ".word 0\n"
  HANDLER_SLOT("PendSV_Handler")
  HANDLER_SLOT("SysTick_Handler")
  ".irp n" INTERRUPTS "\n"
  HANDLER_SLOT("Interrupt\\n\\()_Handler")
  ".endr\n"
  ".popsection\n");

#ifdef __ARM_FP
/* Any compiled function may use the floating-point unit, which starts switched off. */
#define ENABLE_FLOATS \
  "movw r0, #0xed88\nmovt r0, #0xe000\nmov r1, #0xf00000\nstr r1, [r0]\ndsb\nisb\n"
#else
#define ENABLE_FLOATS
#endif

ASM_WEAK(Reset_Handler,
  ".cfi_undefined lr\n"
  ENABLE_FLOATS
  "movs r7, #0\n"
  "bl __kit_run_main\n"
  "udf #0\n");
#endif

static void prepare_processor(void) {
#ifdef __ARM_FEATURE_IDIV
  enum { DIV_0_TRP = 1 << 4 };
  *(volatile u32 *)0xe000ed14 |= DIV_0_TRP;
#endif
}

/* libgcc's routines for division jump here when the divisor is zero, and its own version returns. */
WEAK void __aeabi_idiv0(void) { die_of(DIVISION_BY_ZERO); }
WEAK void __aeabi_ldiv0(void) ALIAS(__aeabi_idiv0);

/* libgcc has the conversions of _Float16 under other names than those that clang calls. */
u32 __gnu_f2h_ieee(u32 bits), __gnu_h2f_ieee(u32 bits);
WEAK u32 __aeabi_f2h(u32 bits) { return __gnu_f2h_ieee(bits); }
WEAK u32 __aeabi_h2f(u32 bits) { return __gnu_h2f_ieee(bits & 0xffff); }

__attribute__((used)) static word __kit_thread_pointer;

static void set_thread_pointer(word pointer) { __kit_thread_pointer = pointer; }

/* Compiled code expects this to change no register but r0. */
ASM_WEAK(__aeabi_read_tp,
  "ldr r0, 1f\n"
  "ldr r0, [r0]\n"
  "bx lr\n"
  ".balign 4\n"
  "1: .word __kit_thread_pointer\n");

#ifdef KIT_HOSTED
/* picolibc has the rest of the run-time ABI. */
WEAK void __aeabi_unwind_cpp_pr0(void) { kit_abort(); }
WEAK void __aeabi_unwind_cpp_pr1(void) ALIAS(__aeabi_unwind_cpp_pr0);
#else
#include "../arm/eabi.h"
#endif
