#define SYS_READ 3
#define SYS_OPENAT 295
#define SYS_WAITID 284
#define SYS_DUP3 330
#define SYS_PIPE2 331
#define SYS_MEMFD_CREATE 356
#define SYS_PPOLL 309
#define SYS_CLOCK_GETTIME 403
#define SYS_PRCTL 172
#define SYS_GETRANDOM 355
#define MMAP_OFFSET_UNIT 4096

ASM_LOCAL(__kit_enter,
  "mov 8(%esp), %eax\n"
  "mov 4(%esp), %esp\n"
  "xor %edx, %edx\n"
  "jmp *%eax\n");
