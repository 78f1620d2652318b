#define SYS_READ 0
#define SYS_OPENAT 257
#define SYS_WAITID 247
#define SYS_DUP3 292
#define SYS_PIPE2 293
#define SYS_MEMFD_CREATE 319
#define SYS_PPOLL 271
#define SYS_CLOCK_GETTIME 228
#define SYS_PRCTL 157
#define SYS_GETRANDOM 318

ASM_LOCAL(__kit_enter,
  "mov %rdi, %rsp\n"
  "xor %edx, %edx\n"
  "jmp *%rsi\n");
