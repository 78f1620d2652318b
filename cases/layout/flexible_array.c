/* A flexible array member adds alignment and no size (C17 6.7.2.1). */
// kit[avr]: skip states no rule for the ABI of AVR
#include "../support/basics.h"

struct words {
  u8 count;
  u32 items[];
};

struct text {
  u32 length;
  u8 flags;
  u8 letters[];
};

/* Initializing the array is a GNU extension. */
static struct text greeting = {5, 0, {'h', 'e', 'l', 'l', 'o'}};

int test_main(void) {
  /* the element type aligns the struct */
  KIT_CHECK(1, offsetof(struct words, items) == 4 && sizeof(struct words) == 4);
  /* the array may start inside the tail padding */
  KIT_CHECK(2, offsetof(struct text, letters) == 5 && sizeof(struct text) == 8);
  /* an initializer starts at that offset and runs past the struct's size */
  KIT_CHECK_MEM(3, OPAQUE((u8 *)&greeting) + 5, "hello", 5);
  return KIT_PASS;
}
