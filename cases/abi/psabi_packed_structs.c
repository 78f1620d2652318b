/* A misaligned member sends a struct to memory on x86-64, and nowhere else. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

static struct __attribute__((packed)) misaligned {
  u8 a;
  u32 b;
  u8 c[3];
} misaligned = {0x11, 0x22334455, {0x66, 0x77, 0x88}};
static struct __attribute__((packed)) in_place {
  u32 a, b;
} in_place = {0x12345678, 0x9abcdef0};

static NOINLINE void pass_misaligned(void) { CALL(struct misaligned, uword)(misaligned, 0x5a); }
static NOINLINE void pass_in_place(void) { CALL(struct in_place)(in_place); }

int test_main(void) {
  pass_misaligned();
#ifdef __x86_64__
  /* it goes on the stack, and leaves the first register to the next argument */
  KIT_CHECK(1, IN_WORDS(GPRS, misaligned) && argument_word(0) == 0x5a);
#else
  /* it is passed as its bytes */
  KIT_CHECK(2, AS_BYTES(0, misaligned));
#endif
  pass_in_place();
  /* packing that moves no member changes nothing */
  KIT_CHECK(3, AS_BYTES(0, in_place));
  return KIT_PASS;
}
