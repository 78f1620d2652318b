#define SYS_READ 3
#define SYS_OPENAT 286
#define SYS_WAITID 272
#define SYS_DUP3 316
#define SYS_PIPE2 317
#define SYS_MEMFD_CREATE 360
#define SYS_PPOLL 281
#define SYS_CLOCK_GETTIME 246
#define SYS_PRCTL 171
#define SYS_GETRANDOM 359

ASM_LOCAL(__kit_enter,
  "mr 1, 3\n"
  "mr 12, 4\n"
  "mtctr 4\n"
  "li 7, 0\n"
  "bctr\n");
