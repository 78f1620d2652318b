/* The members of a union share their storage (C11 6.5.2.3, 6.7.2.1). */
// kit[16bit-int]: skip needs a 32-bit int
#include "../support/iso.h"

union shape {
  struct {
    int kind, radius;
  } circle;
  struct {
    int kind;
    double side;
  } square;
  char bytes[19];
};

int test_main(void) {
  union shape shape;
  /* every member starts at the start */
  KIT_CHECK(1, hide_pointer(&shape.circle) == shape.bytes);
  /* the size suits them all */
  KIT_CHECK(2, sizeof shape >= 19 && sizeof shape % _Alignof(int) == 0);
  shape.square.kind = hide(4), shape.square.side = 1.5;
  /* a common first member can be read through either struct */
  KIT_CHECK_EQ(3, shape.circle.kind, 4);
  union shape copy;
  copy = shape;
  /* a copy takes more than the first member */
  KIT_CHECK_EQ(4, copy.square.side, 1.5);
  union {
    unsigned whole;
    unsigned char bytes[sizeof(unsigned)];
  } pun = {hide_u(0x01020304)};
  /* its bytes can be read */
  KIT_CHECK_EQ(5, pun.bytes[0] + pun.bytes[1] + pun.bytes[2] + pun.bytes[3], 10);
  return KIT_PASS;
}
