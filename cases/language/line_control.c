/* #line sets the number of the next line, and the name of the file (C11 6.10.4). */
#include "../support/iso.h"

static int lines[3];
static const char *files[2];
static void take_notes(void);

int test_main(void) {
  take_notes();
  /* the line after the directive has the number */
  KIT_CHECK_EQ(1, lines[0], 500);
  /* the name is taken as it is written */
  KIT_CHECK_STR(2, files[0], "renamed.c");
  /* later lines count on from there */
  KIT_CHECK_EQ(3, lines[1], 502);
  /* a macro in the directive is expanded */
  KIT_CHECK_EQ(4, lines[2], 70);
  /* without a name, the last one stays */
  KIT_CHECK_STR(5, files[1], "renamed.c");
  return KIT_PASS;
}

#define SEVENTY 70

static void take_notes(void) {
#line 500 "renamed.c"
  lines[0] = __LINE__;
  files[0] = __FILE__;
  lines[1] = __LINE__;
#line SEVENTY
  lines[2] = __LINE__;
  files[1] = __FILE__;
}
