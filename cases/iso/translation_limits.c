/* Some of the sizes that every compiler must accept (C11 5.2.4.1). */
// kit[avr]: skip needs more memory than the chip has
#include "../support/iso.h"

#define FOUR(macro, x) macro(macro(macro(macro(x))))
#define PARENTHESES(x) ((((x))))
#define NESTED(x) FOUR(PARENTHESES, x)
#define BLOCKS(x) {{{{{{{x}}}}}}}
#define NESTED_BLOCKS(x) FOUR(BLOCKS, x)

#define LABEL(n) case n: return 3 * (n);
#define LABELS_4(n) LABEL(n) LABEL(n + 1) LABEL(n + 2) LABEL(n + 3)
#define LABELS_16(n) LABELS_4(n) LABELS_4(n + 4) LABELS_4(n + 8) LABELS_4(n + 12)
#define LABELS_64(n) LABELS_16(n) LABELS_16(n + 16) LABELS_16(n + 32) LABELS_16(n + 48)

static int tripled(int n) {
  switch (n) { LABELS_64(0) LABELS_64(64) LABELS_64(128) LABELS_64(192) LABELS_16(256) }
  return -1;
}

#define TIMES_4(text) text text text text
static const char long_text[] = TIMES_4(TIMES_4(TIMES_4(TIMES_4("fifteen letters"))));

int test_main(void) {
  int two_names_of_sixty_three_characters_that_differ_only_in_last__1 = hide(1);
  int two_names_of_sixty_three_characters_that_differ_only_in_last__2 = hide(2);
  two_names_of_sixty_three_characters_that_differ_only_in_last__2++;
  /* long names */
  KIT_CHECK_EQ(1, two_names_of_sixty_three_characters_that_differ_only_in_last__1, 1);
  int n = NESTED(NESTED(NESTED(hide(4))));
  NESTED_BLOCKS(NESTED_BLOCKS(NESTED_BLOCKS(NESTED_BLOCKS(n++;))))
  /* 48 levels of parentheses, and 112 of blocks */
  KIT_CHECK_EQ(2, n, 5);
  /* more labels than a byte counts */
  KIT_CHECK(3, tripled(hide(271)) == 813 && tripled(hide(272)) == -1);
  /* a long string */
  KIT_CHECK(4, sizeof long_text == 3841 && long_text[hide(3839)] == 's');
  char large[65535];
  large[0] = 1, large[65534] = 2;
  char *far = hide_pointer(large);
  /* a large object in a frame */
  KIT_CHECK(5, far[0] == 1 && far[65534] == 2 && n == 5);
  return KIT_PASS;
}
