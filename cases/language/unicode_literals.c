/* The prefixes u8, u and U give UTF-8, UTF-16 and UTF-32 (C11 6.4.5, 6.10.8.2). */
#include "../support/iso.h"

int test_main(void) {
  /* UTF-8 */
  KIT_CHECK_MEM(1, u8"\u00e9\U0001f600", "\xc3\xa9\xf0\x9f\x98\x80", 7);
  /* character constants */
  KIT_CHECK(2, sizeof u'a' == 2 && sizeof U'a' == 4 && u'\u20ac' == 0x20ac);
  /* UTF-16 needs two units beyond the first plane */
  KIT_CHECK_EQ(3, COUNT(u"\U0001f600"), 3);
  /* the surrogates */
  KIT_CHECK(4, u"\U0001f600"[hide(0)] == 0xd83d && u"\U0001f600"[hide(1)] == 0xde00);
  /* UTF-32 needs one */
  KIT_CHECK_EQ(5, U"\U0001f600"[hide(0)], 0x1f600);
  /* a prefix spreads to a neighbour */
  KIT_CHECK(6, sizeof("a" U"b") == 12 && ("a" U"b")[hide(0)] == 'a');
  return KIT_PASS;
}
