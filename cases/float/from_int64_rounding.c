/* A 64-bit integer is rounded to float once. By way of double, these values would become ties. */
// kit[ppc64le+clang+!O0+qemu]: xfail qemu rounds xscvsxdsp twice, first to double
#include "../support/floats.h"

static NOINLINE float from_signed(s64 value) { return value; }
static NOINLINE float from_unsigned(u64 value) { return value; }

int test_main(void) {
  /* just above a tie */
  KIT_CHECK_EQ(1, float_bits(from_signed(OPAQUE(0x4000004000000001))), float_bits(0x1.000002p62f));
  /* just below one, and negative */
  KIT_CHECK_EQ(2, float_bits(from_signed(OPAQUE(-0x400000bfffffffff))),
               float_bits(-0x1.000002p62f));
  /* an unsigned value above 2^63 */
  KIT_CHECK_EQ(3, float_bits(from_unsigned(OPAQUE(0x8000008000000001))),
               float_bits(0x1.000002p63f));
  return KIT_PASS;
}
