/* Wide literals, and universal character names (C11 6.4.3, 6.4.5). */
// kit[avr]: skip needs a 32-bit wchar_t
#include "../support/iso.h"

int test_main(void) {
  static const wchar_t initialized[] = L"a\u20ac";
  /* one element a character */
  KIT_CHECK(1, COUNT(initialized) == 3 && initialized[hide(1)] == 0x20ac);
  /* an escape can exceed a byte */
  KIT_CHECK(2, sizeof L'a' == sizeof(wchar_t) && L'\x1234' == 0x1234);
  /* a name of eight digits */
  KIT_CHECK_EQ(3, L"\U0001f600"[hide(0)], 0x1f600);
  const wchar_t *joined = L"ab" L"c";
  /* wide neighbours are joined */
  KIT_CHECK(4, joined[hide(2)] == L'c' && joined[hide(3)] == 0);
  return KIT_PASS;
}
