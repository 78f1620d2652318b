/* A store through a pointer changes whatever it may point to (C11 6.5). */
#include "../support/iso.h"

struct pair {
  int first, second;
};

static int global;

static int same_type(int *a, int *b) { return *a = 1, *b = 2, *a; }
static int other_sign(int *a, unsigned *b) { return *a = 1, *b = 2, *a; }
static int member(struct pair *a, int *b) { return a->second = 1, *b = 2, a->second; }
static int named(int *b) { return global = 1, *b = 2, global; }

static unsigned bytes(unsigned *a, unsigned char *b) {
  *a = 0;
  for (size_t i = 0; i < sizeof *a; i++) b[i] = UCHAR_MAX;
  return *a;
}

int test_main(void) {
  int n;
  unsigned u;
  struct pair pair;
  /* a pointer of the same type */
  KIT_CHECK_EQ(1, same_type(hide_pointer(&n), hide_pointer(&n)), 2);
  /* or of the other signedness */
  KIT_CHECK_EQ(2, other_sign(hide_pointer(&n), hide_pointer(&n)), 2);
  /* a pointer to a member */
  KIT_CHECK_EQ(3, member(hide_pointer(&pair), hide_pointer(&pair.second)), 2);
  /* a pointer to a named object */
  KIT_CHECK_EQ(4, named(hide_pointer(&global)), 2);
  /* bytes, which may be any object's */
  KIT_CHECK_EQ(5, bytes(hide_pointer(&u), hide_pointer(&u)), UINT_MAX);
  return KIT_PASS;
}
