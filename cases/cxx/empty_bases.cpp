/* An empty base takes no room, unless two objects of one type would then share an address. */
#include "../support/objects.h"

struct Empty {};
struct Other {};
struct AlsoEmpty : Empty {};

struct Two : Empty, Other {
  int value;
};
struct AsMember {
  Empty empty;
  char value;
};
struct Clashing : Empty {
  Empty member;
  char value;
};
struct Left : Empty {};
struct Twice : AlsoEmpty, Left {
  char value;
};

int test_main(void) {
  Two two;
  Clashing clashing;
  Twice twice;
  /* an empty class has a size */
  KIT_CHECK_EQ(1, sizeof(Empty), 1);
  /* as a base it has none */
  KIT_CHECK(2, sizeof two == sizeof(int) && offset_of_base<Other>(two) == 0);
  /* as a member it keeps it */
  KIT_CHECK_EQ(3, sizeof(AsMember), 2);
  /* a member avoids a base of its own type */
  KIT_CHECK_EQ(4, distance(&clashing, &clashing.member), 1);
  /* and so does a second base that holds that type */
  KIT_CHECK_EQ(5, offset_of_base<Left>(twice), 1);
  /* other members overlap both */
  KIT_CHECK(6, distance(&twice, &twice.value) == 0 && sizeof twice == 2);
  return KIT_PASS;
}
