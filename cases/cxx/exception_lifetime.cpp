/* An exception object lives until its last handler ends, however it is thrown again. */
// kit: hosted
#include "../support/objects.h"

struct Error {
  char name;
  Error(char given) : name(given) {}
  Error(const Error &other) : name(other.name) { note('+'); }
  ~Error() { note(name); }
};

static NOINLINE void fail(char name) { throw Error(name); }

struct CatchesItsOwn {
  ~CatchesItsOwn() {
    try {
      fail('i');
    } catch (Error &) {
    }
  }
};

int main() {
  Error *first = nullptr;
  try {
    try {
      fail('a');
    } catch (Error &error) {
      first = &error, error.name = 'b';
      throw;
    }
  } catch (Error &error) {
    /* a rethrow keeps the object */
    KIT_CHECK(1, &error == first && !*events());
  }
  /* the end of the last handler destroys it */
  KIT_CHECK_STR(2, events(), "b");

  try {
    try {
      fail('a');
    } catch (Error copy) {
      copy.name = 'c';
      fail('n');
    }
  } catch (Error &) {
    /* a new exception destroys the handler's copy, and then the old one */
    KIT_CHECK_STR(3, events(), "+ca");
  }
  events();

  try {
    CatchesItsOwn local;
    fail('o');
  } catch (Error &error) {
    /* a destructor can handle one of its own */
    KIT_CHECK(4, error.name == 'o' && *events() == 'i');
  }
}
