/* What every unit defines for itself, the linker merges into one. */
// kit: sources vague_linkage.peer.cpp
#include "vague_linkage.h"

int test_main(void) {
  /* a static member of a template is initialized by one unit only */
  KIT_CHECK_EQ(1, initializations, 1);
  Addresses here = addresses_here(), there = addresses_in_peer();
  /* an inline function has one static */
  KIT_CHECK_EQ(2, here.local, there.local);
  /* and one guard for it */
  KIT_CHECK(3, *here.local == 102 && initializations == 2);
  /* a template has one static member */
  KIT_CHECK(4, here.member == there.member && *here.member == 7);
  /* an inline function has one address */
  KIT_CHECK_EQ(5, here.function, there.function);
  /* a class has one virtual table */
  KIT_CHECK_EQ(6, here.table, there.table);
  return KIT_PASS;
}
