/* A string initializes an array of characters, not a pointer in it (C11 6.7.9). */
#include "../support/iso.h"

struct label {
  char text[4];
  char after;
};

static char counted[] = "abc";
static char padded[8] = "abc";
static unsigned char high[] = "\xff";
static char names[][4] = {"one", "to"};
static struct label exact = {"full", 'x'};

int test_main(void) {
  /* the length counts the null character */
  KIT_CHECK(1, sizeof counted == 4 && counted[hide(3)] == 0);
  /* a longer array is filled with zeros */
  KIT_CHECK_MEM(2, padded, "abc\0\0\0\0", 8);
  /* an exact fit drops the null */
  KIT_CHECK(3, exact.text[hide(3)] == 'l' && exact.after == 'x');
  /* any character type will do */
  KIT_CHECK_EQ(4, high[hide(0)], 255);
  /* each string fills one row */
  KIT_CHECK_MEM(5, names, "one\0to\0", 8);
  for (int round = 0; round < hide(2); round++) {
    char automatic[6] = "hi";
    /* an automatic array gets a fresh copy */
    KIT_CHECK_MEM(6, automatic, "hi\0\0\0", 6);
    automatic[0] = automatic[5] = '!';
    hide_pointer(automatic);
  }
  return KIT_PASS;
}
