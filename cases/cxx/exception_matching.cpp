/* The first handler whose type fits takes an exception, converted to that type. */
// kit: hosted
#include "../support/objects.h"

struct First {
  int first = 1;
};
struct Second {
  int second = 2;
};
struct Both : First, Second {};
struct Hidden : private Second {};
struct Left : Second {};
struct Ambiguous : Left, Both {};
struct Shared : First, virtual Second {};

template <class T> static NOINLINE int handler_of(T thrown) {
  try {
    throw thrown;
  } catch (long) {
    return 100;
  } catch (Second &second) {
    return 200 + second.second;
  } catch (Both *) {
    return 300;
  } catch (const Second *second) {
    return 400 + second->second;
  } catch (...) {
    return 500;
  }
}

int main() {
  static Shared shared;
  /* an arithmetic type is not converted */
  KIT_CHECK(1, handler_of(1L) == 100 && handler_of(1) == 500);
  /* a reference is adjusted to the base */
  KIT_CHECK_EQ(2, handler_of(Both()), 202);
  /* also to a virtual one */
  KIT_CHECK_EQ(3, handler_of(shared), 202);
  /* a pointer is adjusted, and can gain const */
  KIT_CHECK_EQ(4, handler_of(&shared), 402);
  /* nullptr fits the first pointer */
  KIT_CHECK_EQ(5, handler_of(nullptr), 300);
  /* a private base does not fit */
  KIT_CHECK_EQ(6, handler_of(Hidden()), 500);
  /* nor does an ambiguous one */
  KIT_CHECK_EQ(7, handler_of(Ambiguous()), 500);
}
