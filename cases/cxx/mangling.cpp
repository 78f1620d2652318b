/* The linker's names for C++ entities. A wrong name leaves a symbol undefined. */
// kit: sources mangling.peer.c
#include "../support/objects.h"

int builtins(char, signed char, unsigned short, long, unsigned long long, double, ...) { return 1; }

namespace outer {
struct Inner {
  static int count;
  int get(const Inner &, const Inner *) const;
  int operator[](int);
};
int Inner::count;
int Inner::get(const Inner &, const Inner *) const { return 2; }
int Inner::operator[](int) { return 3; }
} // namespace outer

int compound(int (*)(int), int (&)[3], int outer::Inner::*, decltype(nullptr)) { return 4; }

template <class T, int N> T scaled(T value) { return value * N; }
template short scaled<short, -2>(short);

template <class... T> int counted(T &&...) { return sizeof...(T); }
template int counted<int, bool &>(int &&, bool &);

/* The peer is C, and has the address of each symbol under the name that the ABI gives it. */
extern "C" const sword by_name[];

template <class Pointer> static sword address(Pointer pointer) { return word_at(&pointer); }

int test_main(void) {
  using outer::Inner;
  /* a letter for each built-in type */
  KIT_CHECK_EQ(1, by_name[0], address(builtins));
  /* a nested name */
  KIT_CHECK_EQ(2, by_name[1], address(&Inner::count));
  /* repeats are substituted */
  KIT_CHECK_EQ(3, by_name[2], address(&Inner::get));
  /* an operator */
  KIT_CHECK_EQ(4, by_name[3], address(&Inner::operator[]));
  /* compound types */
  KIT_CHECK_EQ(5, by_name[4], address(compound));
  /* a template, with its result */
  KIT_CHECK_EQ(6, by_name[5], address(scaled<short, -2>));
  /* a parameter pack */
  KIT_CHECK_EQ(7, by_name[6], address(counted<int, bool &>));
  return KIT_PASS;
}
