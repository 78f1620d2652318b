/* qemu runs code slowly in a page that has a breakpoint. The linker script therefore keeps the
 * functions at which kit-rt stops away from all others. */
#define ASM_STOP(name, body) \
  __asm__(".pushsection .text.kit_stops, \"ax\"\n.balign 4\n.globl " #name "\n.type " #name \
          ", %function\n" #name ":\n.cfi_startproc\n" body ".cfi_endproc\n.size " #name \
          ", . - " #name "\n.popsection\n")

/* kit-rt resumes a program at the second of these. */
#define CALL_HOST(return_instruction) \
  ASM_STOP(__kit_call_host, "nop\n__kit_host_returns:\n" return_instruction "\n")
