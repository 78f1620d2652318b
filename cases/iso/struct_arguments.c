/* A struct is passed as a copy, whatever its size (C11 6.5.2.2). */
#include "../support/iso.h"

struct tiny {
  char a, b, c;
};
struct pair {
  long long a, b;
};
struct large {
  int cells[12];
};

static int of_tiny(struct tiny x, int after) { return x.a * 1000 + x.b * 100 + x.c * 10 + after; }
static long long of_pairs(struct pair x, struct pair y) { return x.a * y.b - x.b * y.a; }

static int spoil(int before, struct large x, int after) {
  int sum = before + after, *cells = hide_pointer(x.cells);
  for (int i = 0; i < 12; i++) sum += cells[i], cells[i] = 0;
  return sum;
}

int test_main(void) {
  struct tiny tiny = {1, 2, hide(3)};
  /* a struct smaller than a word */
  KIT_CHECK_EQ(1, of_tiny(tiny, 4), 1234);
  struct pair x = {hide(7), 2}, y = {3, hide(5)};
  /* two of two words each */
  KIT_CHECK_EQ(2, of_pairs(x, y), 29);
  struct large large = {{hide(1), [11] = 20}};
  /* a large one between scalars */
  KIT_CHECK_EQ(3, spoil(300, large, 4000), 4321);
  /* the callee changed only its copy */
  KIT_CHECK(4, large.cells[0] == 1 && large.cells[11] == 20);
  return KIT_PASS;
}
