/* The older __sync builtins, whose new-value forms compute their result a second time. */
// kit[avr+clang,cortex-m0+clang]: cflags -Wno-atomic-alignment -Wno-sync-alignment
// kit[armel+clang]: xfail clang and libgcc extend a narrow operand of compare-and-swap differently
#include "../support/basics.h"

static struct {
  s8 byte;
  u16 half;
  u32 word;
} cells = {-128, 0xfffe, 0x80000000};

int test_main(void) {
  __typeof__(cells) *c = OPAQUE(&cells);
  /* the new value wraps at the object's width, and keeps its sign */
  KIT_CHECK(1,
            __sync_sub_and_fetch(&c->byte, 1) == 127 && __sync_add_and_fetch(&c->byte, 2) == -127);
  /* an unsigned one too */
  KIT_CHECK_EQ(2, __sync_add_and_fetch(&c->half, 3), 1);
  /* the value form of compare-and-swap returns what it found, sign-extended */
  KIT_CHECK(3, __sync_val_compare_and_swap(&c->byte, 5, 6) == -127 && c->byte == -127);
  /* the truth form tells success from failure */
  KIT_CHECK(4, __sync_bool_compare_and_swap(&c->word, 0x80000000, 3) &&
                   !__sync_bool_compare_and_swap(&c->word, 0x80000000, 4));
  /* a result that is only tested for zero, which x86 takes from the flags */
  KIT_CHECK(5, __sync_sub_and_fetch(&c->word, 2) != 0 && __sync_sub_and_fetch(&c->word, 1) == 0);
  /* a lock is taken once */
  KIT_CHECK(6, __sync_lock_test_and_set(&c->word, 1) == 0 && __sync_lock_test_and_set(&c->word, 1));
  __sync_lock_release(&c->word);
  /* and releasing it stores zero */
  KIT_CHECK_EQ(7, OPAQUE(c)->word, 0);
  return KIT_PASS;
}
