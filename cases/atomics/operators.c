/* The ordinary operators on _Atomic objects (C17 6.5.2.4, 6.5.16.2). */
// kit[clang-14]: xfail clang 14 leaves the result of a compound assignment _Atomic
// kit[avr+clang,cortex-m0+clang]: cflags -Wno-atomic-alignment
// kit[armel+clang]: xfail clang and libgcc extend a narrow operand of compare-and-swap differently
#include "../support/basics.h"
#include <stdatomic.h>

struct pair {
  _Alignas(4) u16 first;
  u16 second;
};

static struct {
  _Atomic u8 byte;
  _Atomic int number;
  _Atomic(u64 *) pointer;
  _Atomic struct pair pair;
  atomic_flag flag;
} cells = {.flag = ATOMIC_FLAG_INIT};

int test_main(void) {
  __typeof__(cells) *c = OPAQUE(&cells);
  c->byte = 255;
  /* postfix gives the old value, and the object wraps */
  KIT_CHECK(1, c->byte++ == 255 && c->byte == 0);
  /* prefix gives the new value, narrowed */
  KIT_CHECK(2, --c->byte == 255);
  c->number = -7;
  /* an operator that no instruction does becomes a loop */
  KIT_CHECK(3, (c->number *= 6) == -42 && (c->number /= 4) == -10);

  static u64 array[4];
  c->pointer = array;
  c->pointer++;
  ++c->pointer;
  /* a pointer moves by elements, not by bytes */
  KIT_CHECK(4, c->pointer == &array[2]);

  c->pair = (struct pair){1, 2};
  struct pair old = atomic_exchange(&c->pair, ((struct pair){3, 4})), now = c->pair;
  /* a struct is exchanged as a whole, with its members in order */
  KIT_CHECK(5, old.first == 1 && old.second == 2 && now.first == 3 && now.second == 4);

  /* a flag reports its state from before it was set */
  KIT_CHECK(6, !atomic_flag_test_and_set(&c->flag) && atomic_flag_test_and_set(&c->flag));
  atomic_flag_clear(&c->flag);
  /* and can be cleared */
  KIT_CHECK(7, !atomic_flag_test_and_set(&c->flag));
  return KIT_PASS;
}
