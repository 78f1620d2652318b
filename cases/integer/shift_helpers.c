/* The helper routines for double-word shifts, called by name: compilers use them only at -Os. */
// kit[64bit+!int128]: skip a 64-bit target has these routines only for __int128
#include "../support/basics.h"

#ifdef __SIZEOF_INT128__
#define shift_left __ashlti3
#define shift_right __lshrti3
#define shift_arithmetic __ashrti3
#else
#define shift_left __ashldi3
#define shift_right __lshrdi3
#define shift_arithmetic __ashrdi3
#endif

udword shift_left(udword value, int count);
udword shift_right(udword value, int count);
sdword shift_arithmetic(sdword value, int count);

int test_main(void) {
  udword bit = 1, top = (udword)1 << (DWORD_BITS - 1), ones = ~(udword)0;
  for (int count = 0; count < DWORD_BITS; count++, bit += bit) {
    /* the lowest bit moves up by the count */
    KIT_CHECK_EQ(1, shift_left(1, count), bit);
    /* zeros come in from below */
    KIT_CHECK_EQ(2, shift_left(ones, count), -bit);
    /* a count of zero, too, leaves the other word as it is */
    KIT_CHECK_EQ(3, shift_right(bit, count), 1);
    /* the highest bit moves down, and zeros follow it */
    KIT_CHECK_EQ(4, shift_right(top, DWORD_BITS - 1 - count), bit);
    /* the sign fills both words */
    KIT_CHECK_EQ(5, (udword)shift_arithmetic(top, DWORD_BITS - 1 - count), -bit);
    /* the top bit of the low word is not a sign */
    KIT_CHECK_EQ(6, (udword)shift_arithmetic(top - 1, DWORD_BITS - 1 - count), bit - 1);
  }
  return KIT_PASS;
}
