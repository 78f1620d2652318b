/* Tags, members, labels and ordinary names do not clash (C11 6.2.3). */
#include "../support/iso.h"

struct name {
  int other, name;
};
union other {
  int name;
};
enum kind { kind = 4 };

int test_main(void) {
  struct name name = {1, hide(2)};
  union other other = {3};
  enum kind value = kind;
  goto name;
name:
  /* one word is a tag, an object, a member and a label */
  KIT_CHECK_EQ(1, name.name, 2);
  /* each type has its own members */
  KIT_CHECK(2, other.name == 3 && name.other == 1);
  /* an enumeration constant is apart from its tag */
  KIT_CHECK_EQ(3, value, 4);
  {
    typedef char name;
    /* and so is a typedef name */
    KIT_CHECK(4, sizeof(name) == 1 && sizeof(struct name) > 1);
  }
  return KIT_PASS;
}
