/* What an initializer leaves out is zero (C17 6.7.9), whatever the stack held before. */
// kit[avr]: skip needs more memory than the chip has
#include "../support/bytes.h"

struct record {
  u8 tag;
  void *link;
  double weight;
  u16 tail[37];
};

static NOINLINE void dirty_the_stack(void) {
  u8 junk[8192];
  fill_bytes(junk, GUARD, sizeof junk);
}

static NOINLINE void partial_struct(void) {
  struct record record = {.tag = OPAQUE(1)};
  ESCAPE(&record);
  /* an omitted pointer is null and an omitted double is zero */
  KIT_CHECK(1, record.link == NULL && record.weight == 0);
  /* an omitted array is zero to its end */
  KIT_CHECK_EQ(2, value_run(record.tail, 0, sizeof record.tail), sizeof record.tail);
}

static NOINLINE void sparse_array(void) {
  u8 sparse[3001] = {[1500] = 9};
  /* elements on both sides of a designated one are zero */
  KIT_CHECK_EQ(3, value_run(sparse, 0, 1500) + value_run(sparse + 1501, 0, 1500), 3000);
  /* the zeroing does not cover the designated element */
  KIT_CHECK_EQ(4, value_run(sparse + 1500, 9, 1), 1);
}

static NOINLINE void short_string(void) {
  for (int round = 0; round < 2; round++) {
    char text[45] = "abc";
    /* a string is padded with nulls, each time that its declaration is reached */
    KIT_CHECK_EQ(5, value_run(text + 3, 0, 42), 42);
    fill_bytes(text, GUARD, sizeof text);
  }
}

int test_main(void) {
  dirty_the_stack();
  partial_struct();
  dirty_the_stack();
  sparse_array();
  dirty_the_stack();
  short_string();
  return KIT_PASS;
}
