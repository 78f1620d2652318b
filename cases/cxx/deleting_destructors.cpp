/* `delete` through any base reaches the whole object's destructor and its operator delete. */
#include "../support/objects.h"

alignas(16) static char storage[128];
static void *freed;
static size_t freed_size;

struct First {
  sword first = 0;
  virtual ~First() { note('1'); }
  static void operator delete(void *) { note('?'); }
};
struct Second {
  sword second = 0;
  virtual ~Second() { note('2'); }
  virtual int after() { return 8; }
  static void operator delete(void *) { note('?'); }
};
struct Whole : First, Second {
  sword own[3] = {};
  ~Whole() override { note('w'); }
  static void *operator new(size_t) { return storage; }
  static void operator delete(void *address, size_t size) {
    note('D'), freed = address, freed_size = size;
  }
};

int test_main(void) {
  delete OPAQUE(static_cast<Second *>(new Whole));
  /* the parts are destroyed, and then the storage is freed */
  KIT_CHECK_STR(1, events(), "w21D");
  /* with the whole address and size */
  KIT_CHECK(2, freed == storage && freed_size == sizeof(Whole));
  OPAQUE(static_cast<Second *>(new Whole))->~Second();
  /* a call of the destructor frees nothing */
  KIT_CHECK_STR(3, events(), "w21");
  auto after = &Second::after;
  /* the two forms take two entries of the table */
  KIT_CHECK(4, word_at(&after) / WORD == 2);
  delete OPAQUE((First *)nullptr);
  /* deleting a null pointer calls nothing */
  KIT_CHECK_STR(5, events(), "");
  return KIT_PASS;
}
