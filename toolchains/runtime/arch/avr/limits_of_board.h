/* All of this comes out of 8 KB of RAM. */
#define OUTPUT_SIZE 128
#define TEXT_SIZE 400
#define MAX_CLEANUPS 32

/* Flash has an address space of its own. */
#define READ_FLASH(address) \
  ({ \
    char byte; \
    __asm__("lpm %0, Z" : "=r"(byte) : "z"(address)); \
    byte; \
  })
