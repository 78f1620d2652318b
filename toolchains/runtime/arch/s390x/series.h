#define SYS_READ 3
#define SYS_OPENAT 288
#define SYS_WAITID 281
#define SYS_DUP3 326
#define SYS_PIPE2 325
#define SYS_MEMFD_CREATE 350
#define SYS_PPOLL 302
#define SYS_CLOCK_GETTIME 260
#define SYS_PRCTL 172
#define SYS_GETRANDOM 349
#define FORK() SYSTEM_CALL(SYS_CLONE, 0, SIGCHLD)

ASM_LOCAL(__kit_enter,
  "lgr %r15, %r2\n"
  "lghi %r14, 0\n"
  "br %r3\n");
