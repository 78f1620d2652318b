/* A tag can be declared before its content, and again in an inner scope (C11 6.7.2.3). */
#include "../support/iso.h"

struct later;
static struct later *early;

struct later {
  char bytes[3];
  struct nested {
    char bytes[5];
  } inside;
};

int test_main(void) {
  /* an earlier pointer sees the completed type */
  KIT_CHECK_EQ(1, sizeof *early, sizeof(struct later));
  struct nested outside = {{0}};
  /* a tag inside a struct belongs to the scope around it */
  KIT_CHECK_EQ(2, sizeof outside.bytes, 5);
  {
    struct later {
      char bytes[20];
    } inner;
    /* an inner one is a new type */
    KIT_CHECK(3, sizeof inner.bytes == 20 && sizeof early->bytes == 3);
  }
  /* and ends with its block */
  KIT_CHECK_EQ(4, sizeof((struct later *)0)->bytes, 3);
  struct node {
    struct node *next;
    int value;
  } last = {NULL, hide(7)}, first = {&last, 1};
  /* a struct can point to its own type */
  KIT_CHECK_EQ(5, first.next->value, 7);
  return KIT_PASS;
}
