/* _Alignas on a member moves it, and raises the alignment of its struct (C11 6.7.5). */
#include "../support/iso.h"

struct raised {
  char first;
  _Alignas(8) char second;
};
union like_a_type {
  _Alignas(int) char bytes[sizeof(int) + 1];
};
struct strictest {
  _Alignas(2) _Alignas(8) _Alignas(0) char only;
};

int test_main(void) {
  /* the member is moved up */
  KIT_CHECK_EQ(1, offsetof(struct raised, second), 8);
  /* the struct follows it */
  KIT_CHECK(2, _Alignof(struct raised) == 8 && sizeof(struct raised) == 16);
  /* a union is padded */
  KIT_CHECK_EQ(3, sizeof(union like_a_type), sizeof(int) + _Alignof(int));
  /* of several, the strictest holds */
  KIT_CHECK_EQ(4, _Alignof(struct strictest), 8);
  return KIT_PASS;
}
