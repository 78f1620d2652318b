/* The value of a switch is promoted, and its labels take that type (C11 6.8.4.2). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

static int of_signed_byte(signed char value) {
  switch (value) {
  case -128: return 1;
  case -1: return 2;
  }
  return 0;
}

static int of_unsigned(unsigned value) {
  switch (value) {
  case 0x80000000: return 1;
  case -1: return 2;
  }
  return 0;
}

static int of_wide(long long value) {
  switch (value) {
  case 1: return 1;
  case -1: return 2;
  }
  return 0;
}

int test_main(void) {
  /* a negative byte */
  KIT_CHECK(1, of_signed_byte(hide(-128)) == 1 && of_signed_byte(hide(-1)) == 2);
  /* a label beyond the range of an int */
  KIT_CHECK_EQ(2, of_unsigned(hide_u(0x80000000)), 1);
  /* a negative label becomes unsigned */
  KIT_CHECK_EQ(3, of_unsigned(hide_u(UINT_MAX)), 2);
  /* an int label is widened by its sign */
  KIT_CHECK_EQ(4, of_wide(hide_ll(-1)), 2);
  /* both words count */
  KIT_CHECK(5, of_wide(hide_ll(0x100000001)) + of_wide(hide_ll(0xffffffff)) == 0);
  return KIT_PASS;
}
