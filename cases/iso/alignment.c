/* _Alignof and _Alignas, up to the alignment of the ordinary types (C11 6.2.8, 6.7.5). */
// kit[avr]: skip clang does not align the stack on AVR
#include "../support/iso.h"
#include <stdint.h>

#define OFFSET(object, alignment) ((uintptr_t)hide_pointer(&(object)) % (alignment))

static char before = 1;
static _Alignas(8) char aligned_static = 2;

int test_main(void) {
  /* arrays are as elements */
  KIT_CHECK(1, _Alignof(char) == 1 && _Alignof(short[5]) == _Alignof(short));
  /* a static object */
  KIT_CHECK(2, *(char *)hide_pointer(&before) == 1 && OFFSET(aligned_static, 8) == 0);
  char odd[3];
  hide_pointer(odd);
  _Alignas(8) char automatic;
  _Alignas(int) char like_int;
  /* an automatic one */
  KIT_CHECK_EQ(3, OFFSET(automatic, 8), 0);
  /* a type can stand for its alignment */
  KIT_CHECK_EQ(4, OFFSET(like_int, _Alignof(int)), 0);
  return KIT_PASS;
}
