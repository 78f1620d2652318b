/* wchar_t holds UTF-32 on Linux. It is unsigned on Arm and signed elsewhere. */
// kit[avr]: skip needs a 32-bit wchar_t
#include "../support/basics.h"

#if defined __arm__ || defined __aarch64__
#define WCHAR_IS_SIGNED 0
#else
#define WCHAR_IS_SIGNED 1
#endif

int test_main(void) {
  static const wchar_t wide[] = L"a\U0001F600";
  static const uint_least16_t utf16[] = u"a\U0001F600";
  static const unsigned char utf8[] = u8"\u20ac";
  /* wchar_t has four bytes */
  KIT_CHECK_EQ(1, sizeof(wchar_t), 4u);
  /* and the sign that the psABI gives it */
  KIT_CHECK_EQ(2, (s64)(wchar_t)OPAQUE(-1) < 0, WCHAR_IS_SIGNED);
  /* a character beyond 16 bits is one element of a wide string, in the target's byte order */
  KIT_CHECK(3, COUNT(wide) == 3 && (s64)OPAQUE(wide + 1)[0] == 0x1f600);
  /* and a surrogate pair in a UTF-16 string */
  KIT_CHECK(4, OPAQUE(utf16 + 1)[0] == 0xd83d && OPAQUE(utf16 + 1)[1] == 0xde00);
  /* the euro sign takes three bytes of UTF-8 */
  KIT_CHECK_MEM(5, utf8, "\xe2\x82\xac", 4);
  return KIT_PASS;
}
