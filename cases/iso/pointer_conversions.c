/* Pointers come back whole from void *, char * and uintptr_t (C11 6.3.2.3, 7.20.1.4). */
#include "../support/iso.h"
#include <stdint.h>

struct base {
  int kind;
};
struct derived {
  struct base base;
  double extra;
};

int test_main(void) {
  struct derived object = {{3}, 1.5};
  void *untyped = hide_pointer(&object);
  struct derived *typed = untyped;
  /* void * converts without a cast */
  KIT_CHECK(1, typed == &object && typed->extra == 1.5);
  volatile uintptr_t number = (uintptr_t)untyped;
  /* an integer of that type holds the whole address */
  KIT_CHECK(2, (void *)number == untyped);
  struct base *first = (struct base *)typed;
  /* a struct and its first member */
  KIT_CHECK(3, first->kind == 3 && (struct derived *)first == typed);
  char *member = hide_pointer(&object.extra);
  /* bytes lead back to it */
  KIT_CHECK(4, (void *)(member - offsetof(struct derived, extra)) == untyped);
  /* & and * cancel */
  KIT_CHECK(5, &*typed == typed && *&typed == typed);
  return KIT_PASS;
}
