/* # turns the spelling of an argument into a string (C11 6.10.3.2). */
#include "../support/iso.h"

#define SPELLING(x) #x
#define EXPANSION(x) SPELLING(x)
#define LIMIT 0x10

int test_main(void) {
  /* the argument is not expanded */
  KIT_CHECK_STR(1, SPELLING(LIMIT), "LIMIT");
  /* unless it passes through another macro first */
  KIT_CHECK_STR(2, EXPANSION(LIMIT), "0x10");
  /* inner space shrinks to one, and outer space goes */
  KIT_CHECK_STR(3, SPELLING(  a   +b  ), "a +b");
  /* quotes and backslashes in a string are escaped */
  KIT_CHECK_STR(4, SPELLING("q\n"), "\"q\\n\"");
  /* and in a character constant */
  KIT_CHECK_STR(5, SPELLING('"'), "'\"'");
  /* an empty argument gives an empty string */
  KIT_CHECK_STR(6, SPELLING(), "");
  /* a number keeps its spelling */
  KIT_CHECK_STR(7, SPELLING(1.50e+3f), "1.50e+3f");
  return KIT_PASS;
}
