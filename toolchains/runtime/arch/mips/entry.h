/* o32 lets a callee store its four register arguments in the caller's frame. */
#define OUTERMOST_FRAME \
  "move $fp, $0\n" \
  WIDE "addiu $sp, $sp, -16\n"

ASM_WEAK(_start,
  ".cfi_undefined $ra\n"
  WIDE "la $gp, _gp\n"
  OUTERMOST_FRAME
  "jal __kit_run_main\n"
  "break\n");

ASM_LOCAL(__kit_clone,
  "li $2, " EXPANDED(SYS_CLONE) "\n"
  "syscall\n"
  "beqz $2, __kit_thread_start\n"
  RETURN_RESULT);

ASM_LOCAL(__kit_thread_start,
  ".cfi_undefined $ra\n"
  OUTERMOST_FRAME
  "move $4, $6\n"
  "jal __kit_run_thread\n"
  "break\n");

#define TLS_GAP 0
#define TLS_BIAS 0x7000

static void set_thread_pointer(word pointer) { SYSTEM_CALL(SYS_SET_THREAD_AREA, pointer); }
