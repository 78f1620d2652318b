/* Assigning a struct, which the compiler does with moves, a loop or a call, by its size. */
// kit[avr]: skip needs more memory than the chip has
#include "../support/bytes.h"

static void check_copy(const u8 *before, const u8 *copy, const u8 *after, size_t size) {
  /* every byte arrives */
  KIT_CHECK_EQ(1, pattern_run(copy, 0, size), size);
  /* the member before the copy keeps its value */
  KIT_CHECK_EQ(2, *before, GUARD);
  /* so does the member after it */
  KIT_CHECK_EQ(3, *after, GUARD);
}

#define COPY(type, count) \
  do { \
    struct block { \
      type items[count]; \
    } source; \
    struct { \
      type before; \
      struct block copy; \
      type after; \
    } target; \
    fill_pattern(&source, sizeof source); \
    fill_bytes(&target, GUARD, sizeof target); \
    OPAQUE(&target)->copy = *OPAQUE(&source); \
    check_copy((u8 *)(&target.before + 1) - 1, (u8 *)&target.copy, (u8 *)&target.after, \
               sizeof source); \
  } while (0)

int test_main(void) {
  COPY(u8, 3);
  COPY(u8, 7);
  COPY(u8, 15);
  COPY(u8, 33);
  COPY(u8, 257);
  COPY(u16, 11);
  COPY(u32, 17);
  COPY(u64, 9);
  COPY(u64, 600);
  return KIT_PASS;
}
