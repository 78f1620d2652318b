/* <limits.h> and <stdint.h> describe the types that the compiler really has (C11 7.10, 7.20). */
#include "../support/iso.h"
#include <stdint.h>

int test_main(void) {
  int ones = hide(-1);
  /* narrow types */
  KIT_CHECK(1, (unsigned char)ones == UCHAR_MAX && (unsigned short)ones == USHRT_MAX);
  /* wider ones */
  KIT_CHECK(2, (unsigned)ones == UINT_MAX && (unsigned long)ones == ULONG_MAX);
  /* the signed ones */
  KIT_CHECK(3, LONG_MAX == ULONG_MAX / 2 && LLONG_MIN == -LLONG_MAX - 1);
  /* plain char has the sign that is announced */
  KIT_CHECK_EQ(4, (char)ones < 0, CHAR_MIN < 0);
  /* exact widths */
  KIT_CHECK(5, sizeof(int16_t) * CHAR_BIT == 16 && sizeof(uint64_t) * CHAR_BIT == 64);
  /* with the right signs */
  KIT_CHECK(6, (uint32_t)ones == UINT32_MAX && (int8_t)ones == -1);
  /* sizes and addresses */
  KIT_CHECK(7, (size_t)ones == SIZE_MAX && (uintptr_t)ones == UINTPTR_MAX);
  /* a constant has the type that its macro names */
  KIT_CHECK_EQ(8, UINT64_C(1) << hide(40), 0x10000000000);
  return KIT_PASS;
}
