#define CLEAR_FRAME_POINTERS "movs r7, #0\nmov r11, r7\n"

ASM_WEAK(_start,
  ".cfi_undefined lr\n"
  CLEAR_FRAME_POINTERS
  "bl __kit_run_main\n"
  "udf #0\n");

ASM_LOCAL(__kit_clone,
  SAVE_REGISTERS
  "mov r4, r2\n"
  "movs r7, #" EXPANDED(SYS_CLONE) "\n"
  "svc #0\n"
  "cmp r0, #0\n"
  "beq __kit_thread_start\n"
  "pop {r4, r5, r7, pc}\n");

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined lr\n"
  CLEAR_FRAME_POINTERS
  "mov r0, r2\n"
  "bl __kit_run_thread\n"
  "udf #0\n");

#define TLS_GAP 8
#define TLS_BIAS 0

static void set_thread_pointer(word pointer) { SYSTEM_CALL(SYS_SET_TLS, pointer); }

#if __ARM_ARCH >= 7
ASM_WEAK(__aeabi_read_tp,
  "mrc p15, 0, r0, c13, c0, 3\n"
  "bx lr\n");
#else
/* An older processor has no register for it, so the kernel maps a function at 0xffff0fe0. */
ASM_WEAK(__aeabi_read_tp,
  "mvn r0, #0xf000\n"
  "sub pc, r0, #31\n");
#endif

#include "eabi.h"
