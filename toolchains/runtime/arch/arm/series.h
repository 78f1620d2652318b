#define SYS_READ 3
#define SYS_OPENAT 322
#define SYS_WAITID 280
#define SYS_DUP3 358
#define SYS_PIPE2 359
#define SYS_MEMFD_CREATE 385
#define SYS_PPOLL 336
#define SYS_CLOCK_GETTIME 403
#define SYS_PRCTL 172
#define SYS_GETRANDOM 384
#define MMAP_OFFSET_UNIT 4096

ASM_LOCAL(__kit_enter,
  "mov sp, r0\n"
  "movs r0, #0\n"
  "mov lr, r0\n"
  "bx r1\n");
