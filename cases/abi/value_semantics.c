/* A struct that travels by address still behaves as a value. */
// kit: sources value_semantics.peer.c
#include "value_semantics.h"

int test_main(void) {
  struct big local;
  for (int i = 0; i < COUNT(local.items); i++) local.items[i] = OPAQUE(i);
  scribble(local);
  /* the callee changes its own copy */
  KIT_CHECK_EQ(1, OPAQUE(&local)->items[19], 19);

  shared = local;
  /* the copy is made before the call */
  KIT_CHECK_EQ(2, read_after_change(shared), 0);

  local = reversed(&local);
  for (int i = 0; i < COUNT(local.items); i++)
    /* the result is not built in an object that the callee can still see */
    KIT_CHECK_EQ(3, local.items[i], 19 - i);

  /* two results in one expression have a place each */
  KIT_CHECK_EQ(4, reversed(&local).items[1] * 100 + reversed(&shared).items[1], 118);
  return KIT_PASS;
}
