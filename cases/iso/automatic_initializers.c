/* An automatic object is initialized each time that control reaches it (C11 6.7.9, 6.8). */
#include "../support/iso.h"

struct point {
  int x, y;
};

int test_main(void) {
  int first = step(1, 3), second = step(2, first + 1), third = step(3, second * 2);
  /* declarators are initialized in order */
  KIT_CHECK(1, third == 8 && steps() == 123);
  for (int round = 0; round < hide(3); round++) {
    int fresh = 10;
    long long cells[20] = {round};
    struct point point = {.y = round};
    /* again in each round */
    KIT_CHECK(2, fresh == 10 && cells[0] == round && point.y == round);
    /* with zeros over what the last round left */
    KIT_CHECK(3, cells[hide(19)] == 0 && point.x == 0);
    fresh = point.x = cells[19] = -1;
    hide_pointer(cells), hide_pointer(&point), hide_pointer(&fresh);
  }
  int visits = 0;
again:;
  int counter = 5;
  if (++counter, ++visits < hide(2)) goto again;
  /* and after a jump backwards */
  KIT_CHECK_EQ(4, counter, 6);
  return KIT_PASS;
}
