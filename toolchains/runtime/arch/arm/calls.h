/* All assembly in this folder is valid both as A32 and as Thumb-2. */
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
#define SYS_EXIT_GROUP 248
#define SYS_TGKILL 268
#define SYS_SET_TLS 0xf0005

#define SAVE_REGISTERS \
  "push {r4, r5, r7, lr}\n" \
  ".cfi_def_cfa_offset 16\n" \
  ".cfi_offset r4, -16\n" \
  ".cfi_offset r5, -12\n" \
  ".cfi_offset r7, -8\n" \
  ".cfi_offset lr, -4\n"

ASM_LOCAL(__kit_system_call,
  SAVE_REGISTERS
  "add ip, sp, #16\n"
  "ldm ip, {r4, r5, r7}\n"
  "svc #0\n"
  "pop {r4, r5, r7, pc}\n");
