/* A later initializer overrides an earlier one, and nothing else (C11 6.7.9). */
#include "../support/iso.h"

#ifdef __clang__
#pragma clang diagnostic ignored "-Winitializer-overrides"
#endif

struct point {
  int x, y;
};
struct shape {
  struct point corners[2];
  union {
    long long whole;
    struct {
      short low, high;
    };
  };
  int last;
};

static volatile struct shape chained = {.corners[0].y = 1, .last = 2, .corners[1] = {.x = 3}};
static volatile struct shape flowing = {.corners[0].y = 1, 2, 3, {4}, 5};
static volatile struct shape overridden = {{{1, 2}, {3, 4}}, .corners[1].x = 9};

int test_main(void) {
  /* chains that share a member */
  KIT_CHECK(1, chained.corners[0].y == 1 && chained.corners[1].x == 3);
  /* values flow on, out of the inner levels */
  KIT_CHECK(2, flowing.corners[1].y == 3 && flowing.last == 5);
  /* one scalar is replaced */
  KIT_CHECK(3, overridden.corners[1].x == 9 && overridden.corners[1].y == 4);
  struct shape named = {.high = hide(4), .last = 6};
  /* through anonymous members */
  KIT_CHECK(4, named.high == 4 && named.low == 0 && named.last == 6);
  struct point point = {hide(7), 8};
  struct shape from_values = {{point, {1}}}, copy = from_values;
  /* a struct value fills a whole member */
  KIT_CHECK(5, copy.corners[0].y == 8 && copy.corners[1].x == 1);
  return KIT_PASS;
}
