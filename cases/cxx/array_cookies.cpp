/* new[] stores the count before an array whose elements delete[] must destroy. */
#include "../support/objects.h"

alignas(32) static char storage[256];
static size_t asked;
static void *freed;

struct Allocated {
  static void *operator new[](size_t size) { return asked = size, storage; }
  static void operator delete[](void *address) { freed = address; }
};
struct Trivial : Allocated {
  char byte;
};
struct Counted : Allocated {
  char bytes[3];
  ~Counted() { note('0' + distance(storage + COOKIE, this) / 3); }
  /* Arm's cookie also holds the size of an element. */
#ifdef __arm__
  enum { COOKIE = 2 * WORD };
#else
  enum { COOKIE = WORD };
#endif
};
struct alignas(16) Aligned : Allocated {
  ~Aligned() {}
};

int test_main(void) {
  Trivial *trivial = new Trivial[OPAQUE(5)];
  /* with no destructor there is no cookie */
  KIT_CHECK(1, asked == 5 && distance(storage, trivial) == 0);
  Counted *counted = new Counted[OPAQUE(4)];
  /* with one, the request includes it */
  KIT_CHECK_EQ(2, asked, Counted::COOKIE + 12);
  /* the count */
  KIT_CHECK(3, distance(storage, counted) == Counted::COOKIE && word_at(counted, -1) == 4);
#ifdef __arm__
  /* the size of an element */
  KIT_CHECK_EQ(4, word_at(storage), 3);
#endif
  delete[] OPAQUE(counted);
  /* elements are destroyed from the last */
  KIT_CHECK_STR(5, events(), "3210");
  /* and the cookie is freed with them */
  KIT_CHECK_EQ(6, freed, static_cast<void *>(storage));
  /* it is padded to their alignment */
  KIT_CHECK_EQ(7, distance(storage, new Aligned[OPAQUE(2)]), 16);
  return KIT_PASS;
}
