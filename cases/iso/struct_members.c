/* Members are separate objects, reached by . and -> through any depth (C11 6.5.2.3). */
#include "../support/iso.h"

struct leaf {
  char tag;
  long long wide;
  short cells[3];
};
struct tree {
  unsigned char mark;
  struct leaf leaves[2];
  struct tree *next;
  float real;
};

int test_main(void) {
  struct tree near = {0}, far = {0}, *pointer = hide_pointer(&near);
  near.next = &far;
  pointer->next->leaves[hide(1)].cells[2] = -7;
  /* a chain of pointers, members and subscripts */
  KIT_CHECK_EQ(1, far.leaves[1].cells[2], -7);
  pointer->mark = 255, pointer->leaves[0].wide = -1, pointer->real = 0.5f;
  /* a store leaves its neighbours */
  KIT_CHECK(2, near.leaves[0].tag == 0 && near.leaves[0].cells[0] == 0);
  /* the two operators are interchangeable */
  KIT_CHECK(3, (*pointer).mark == 255 && (&near)->real == 0.5f);
  struct leaf *leaf = pointer->leaves;
  (leaf + 1)->tag = 'b';
  /* a pointer steps over the padding too */
  KIT_CHECK_EQ(4, (++leaf)->tag, 'b');
  /* offsetof agrees */
  KIT_CHECK_EQ(5, (char *)&leaf->wide - (char *)leaf, offsetof(struct leaf, wide));
  return KIT_PASS;
}
