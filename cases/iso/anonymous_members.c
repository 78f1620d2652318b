/* The members of an anonymous struct or union belong to what contains it (C11 6.7.2.1). */
#include "../support/iso.h"

struct value {
  int kind;
  union {
    long long whole;
    struct {
      short low, high;
    };
  };
  int last;
};

int test_main(void) {
  struct value value = {1, {hide_ll(5)}, 9}, *pointer = hide_pointer(&value);
  /* it takes one place in an initializer */
  KIT_CHECK(1, value.whole == 5 && pointer->last == 9);
  pointer->low = 2, pointer->high = 3;
  /* names reach through two levels */
  KIT_CHECK(2, value.low == 2 && value.high == 3 && value.kind == 1);
  /* a union still overlaps */
  KIT_CHECK_EQ(3, offsetof(struct value, low), offsetof(struct value, whole));
  /* and a struct does not */
  KIT_CHECK(4, offsetof(struct value, high) > offsetof(struct value, low));
  return KIT_PASS;
}
