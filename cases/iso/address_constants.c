/* A static pointer can start at any fixed place in a static object (C11 6.6). */
#include "../support/iso.h"

struct node {
  short cells[4];
  struct node *next;
};

static int table[10];
static struct node ring[2] = {{{0}, &ring[1]}, {{0}, ring}};

static int *element = &table[7];
static int *by_arithmetic = table + 9 - 1;
static short *member = &ring[1].cells[3];
static char *as_bytes = (char *)table + 3;
static const char *in_string = &"literal"[3];
static void *itself = &itself;

int test_main(void) {
  int one = hide(1);
  /* subscripts */
  KIT_CHECK_EQ(1, element, &table[one + 6]);
  /* additions and subtractions are scaled */
  KIT_CHECK_EQ(2, by_arithmetic, &table[one + 7]);
  /* members */
  KIT_CHECK_EQ(3, member, &ring[one].cells[3]);
  /* a cast changes the scale */
  KIT_CHECK_EQ(4, as_bytes - (char *)hide_pointer(table), 3);
  /* the middle of a string */
  KIT_CHECK_STR(5, in_string, "eral");
  /* an object's own address */
  KIT_CHECK(6, itself == &itself && ring[one].next->next == &ring[1]);
  static int local, *to_local = &local;
  /* a static object of a block */
  KIT_CHECK_EQ(7, to_local, hide_pointer(&local));
  return KIT_PASS;
}
