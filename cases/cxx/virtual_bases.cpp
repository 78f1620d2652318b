/* A virtual base exists once, after the other parts, and the virtual table says where. */
#include "../support/objects.h"

struct Top {
  sword top = 1;
  virtual sword which() { return 0; }
};
struct Left : virtual Top {
  sword left = 2;
};
struct Right : virtual Top {
  sword right = 3;
  sword which() override { return right; }
};
struct Bottom : Left, Right {
  sword bottom = 4;
};

int test_main(void) {
  Left alone;
  Bottom bottom;
  Left *left = OPAQUE(static_cast<Left *>(&bottom));
  Right *right = OPAQUE(static_cast<Right *>(&bottom));
  /* both paths lead to one object */
  KIT_CHECK_EQ(1, static_cast<Top *>(left), static_cast<Top *>(right));
  /* it comes last */
  KIT_CHECK(2, offset_of_base<Top>(bottom) == 5 * WORD && sizeof bottom == 7 * WORD);
  /* its offset lies before the offset to the top */
  KIT_CHECK_EQ(3, table_entry(&alone, -3), 2 * WORD);
  /* and depends on the whole object */
  KIT_CHECK_EQ(4, table_entry(left, -3), 5 * WORD);
  /* counted from the part that asks */
  KIT_CHECK_EQ(5, table_entry(right, -3), 3 * WORD);
  /* a call through one path reaches the override in the other */
  KIT_CHECK_EQ(6, left->which(), 3);
  return KIT_PASS;
}
