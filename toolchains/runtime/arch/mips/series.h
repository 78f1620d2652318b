#if WORD_BITS == 64
#define SYS_READ 5000
#define SYS_OPENAT 5247
#define SYS_WAITID 5237
#define SYS_DUP3 5286
#define SYS_PIPE2 5287
#define SYS_MEMFD_CREATE 5314
#define SYS_PPOLL 5261
#define SYS_CLOCK_GETTIME 5222
#define SYS_PRCTL 5153
#define SYS_GETRANDOM 5313
#else
#define SYS_READ 4003
#define SYS_OPENAT 4288
#define SYS_WAITID 4278
#define SYS_DUP3 4327
#define SYS_PIPE2 4328
#define SYS_MEMFD_CREATE 4354
#define SYS_PPOLL 4302
#define SYS_CLOCK_GETTIME 4403
#define SYS_PRCTL 4192
#define SYS_GETRANDOM 4353
#endif
#define SIGCHLD 18
#define SIGNAL_CODE_AT 1

ASM_LOCAL(__kit_enter,
  "move $sp, $4\n"
  "move $2, $0\n"
  "move $ra, $0\n"
  "move $25, $5\n"
  "jr $25\n");
