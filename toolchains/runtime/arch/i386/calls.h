#define SYS_EXIT 1
#define SYS_WRITE 4
#define SYS_CLOSE 6
#define SYS_GETPID 20
#define SYS_MUNMAP 91
#define SYS_FTRUNCATE 93
#define SYS_CLONE 120
#define SYS_MPROTECT 125
#define SYS_SCHED_YIELD 158
#define SYS_SIGACTION 174
#define SYS_SIGPROCMASK 175
#define SYS_PREAD 180
#define SYS_MMAP 192
#define SYS_GETTID 224
#define SYS_FUTEX 240
#define SYS_EXIT_GROUP 252
#define SYS_TGKILL 270
#define SYS_MODIFY_LDT 123
#define SYS_SIGRETURN 173

#define PUSH(name) "push %" name "\n.cfi_adjust_cfa_offset 4\n.cfi_rel_offset %" name ", 0\n"
#define POP(name) "pop %" name "\n.cfi_adjust_cfa_offset -4\n.cfi_restore %" name "\n"

#define LOAD_FIVE_ARGUMENTS \
  PUSH("ebx") PUSH("esi") PUSH("edi") \
  "mov 16(%esp), %ebx\n" \
  "mov 20(%esp), %ecx\n" \
  "mov 24(%esp), %edx\n" \
  "mov 28(%esp), %esi\n" \
  "mov 32(%esp), %edi\n"
#define RESTORE_AND_RETURN POP("edi") POP("esi") POP("ebx") "ret\n"

/* ebp carries the sixth argument only in mmap2. Otherwise it stays the frame pointer, so that a
 * thread interrupted in a system call has its stack. */
ASM_LOCAL(__kit_system_call,
  LOAD_FIVE_ARGUMENTS
  PUSH("ebp")
  "mov 44(%esp), %eax\n"
  "cmp $" EXPANDED(SYS_MMAP) ", %eax\n"
  "cmove 40(%esp), %ebp\n"
  "int $0x80\n"
  POP("ebp")
  RESTORE_AND_RETURN);
