/* Addresses in static data, which the linker fills in from a symbol and an addend. */
// kit[avr]: skip needs more memory than the chip has
#include "../support/basics.h"

static struct node {
  u8 tag;
  struct node *next;
  u16 items[5];
} ring[3] = {{1, &ring[2], {0}}, [2] = {3, &ring[0], {[4] = 9}}};

static u8 large[0x19000];

static int answer(void) { return 7; }

static const struct __attribute__((packed)) {
  u8 skew;
  u16 *member;
  u8 *far, *end;
  const char *tail;
  int (*function)(void);
} table = {0, &ring[2].items[4], large + 0x18001, large + sizeof large, &"prefix"[3], answer};

int test_main(void) {
  __typeof__(table) *entries = OPAQUE(&table);
  /* an object can point into itself */
  KIT_CHECK_EQ(1, OPAQUE(&ring[0])->next->next, &ring[0]);
  /* the address of a member, stored at an odd offset */
  KIT_CHECK_EQ(2, *entries->member, 9);
  /* an addend with bit 15 set, which code must carry into the high half of the address */
  KIT_CHECK(3, entries->far == OPAQUE(&large[0]) + 0x18001 && entries->far == &large[0x18001]);
  /* one past the end */
  KIT_CHECK_EQ(4, entries->end - OPAQUE(&large[0]), 0x19000);
  /* the inside of a string literal, which the linker may merge with another */
  KIT_CHECK_STR(5, entries->tail, "fix");
  /* a function, with the Thumb bit where it needs one */
  KIT_CHECK(6, entries->function == OPAQUE(&answer) && entries->function() == 7);
  return KIT_PASS;
}
