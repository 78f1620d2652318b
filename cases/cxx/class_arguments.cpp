/* A class with its own copy constructor or destructor is passed as the address of a temporary. */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/objects.h"

struct Tracked {
  const Tracked *self = this;
  Tracked() { note('N'); }
  Tracked(const Tracked &) { note('C'); }
  ~Tracked() { note('D'); }
};
struct OnlyDestructor {
  sword value;
  ~OnlyDestructor() {}
};
struct OnlyMoved {
  sword value;
  OnlyMoved(sword given) : value(given) {}
  OnlyMoved(OnlyMoved &&) = default;
};

static NOINLINE bool stayed_put(Tracked copy) { return note('f'), copy.self == &copy; }
static NOINLINE sword value_of(OnlyDestructor copy) { return copy.value; }
static NOINLINE sword value_of_moved(OnlyMoved copy) { return copy.value; }

/* Calls the function as if it took one word. */
template <class Function>
__attribute__((no_sanitize("undefined"))) static sword call_with(Function *function, sword word) {
  return reinterpret_cast<sword (*)(sword)>(OPAQUE(reinterpret_cast<void *>(function)))(word);
}

int test_main(void) {
  Tracked original;
  bool stayed = stayed_put(original) && (note('+'), true);
  /* the copy is built where the callee uses it */
  KIT_CHECK(1, stayed);
  /* the caller destroys it, at the end of the full expression */
  KIT_CHECK_STR(2, events(), "NCf+D");
  OnlyDestructor object{77};
  /* a destructor is enough */
  KIT_CHECK_EQ(3, call_with(value_of, reinterpret_cast<sword>(&object)), 77);
#if defined __powerpc__ && !defined __powerpc64__
  /* a class with a trivial move is passed as in C, which here is by reference too */
  KIT_CHECK_EQ(5, call_with(value_of_moved, reinterpret_cast<sword>(&object)), 77);
#else
  /* a class with a trivial move is passed as in C */
  KIT_CHECK_EQ(4, call_with(value_of_moved, 88), 88);
#endif
  return KIT_PASS;
}
