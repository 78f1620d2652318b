/* __builtin_add_overflow and __builtin_sub_overflow at the limits of each width. */
#include "../support/basics.h"

/* Holds when the builtin reports `overflows` and stores `wrapped`. */
#define GIVES(operation, type, a, b, overflows, wrapped) \
  ({ \
    type result; \
    __builtin_##operation##_overflow(OPAQUE((type)(a)), OPAQUE((type)(b)), &result) == \
            (overflows) && \
        result == (type)(wrapped); \
  })

#define SIGNED_LIMITS(type, min, max) \
  (GIVES(add, type, max - 1, 1, 0, max) && GIVES(add, type, max, 1, 1, min) && \
   GIVES(add, type, min, -1, 1, max) && GIVES(add, type, -1, 1, 0, 0) && \
   GIVES(sub, type, -1, min, 0, max) && GIVES(sub, type, 0, min, 1, min))

#define UNSIGNED_LIMITS(type, max) \
  (GIVES(add, type, max / 2, 1, 0, max / 2 + 1) && GIVES(add, type, max, 1, 1, 0) && \
   GIVES(sub, type, max, max, 0, 0) && GIVES(sub, type, 0, 1, 1, max))

int test_main(void) {
  /* 8 bits, narrower than any register */
  KIT_CHECK(1, SIGNED_LIMITS(s8, INT8_MIN, INT8_MAX) && UNSIGNED_LIMITS(u8, UINT8_MAX));
  /* 16 bits */
  KIT_CHECK(2, SIGNED_LIMITS(s16, INT16_MIN, INT16_MAX) && UNSIGNED_LIMITS(u16, UINT16_MAX));
  /* 32 bits, signed: a carry is not an overflow */
  KIT_CHECK(3, SIGNED_LIMITS(s32, INT32_MIN, INT32_MAX));
  /* 32 bits, unsigned: a change of the top bit is not an overflow */
  KIT_CHECK(4, UNSIGNED_LIMITS(u32, UINT32_MAX));
  /* 64 bits, signed */
  KIT_CHECK(5, SIGNED_LIMITS(s64, INT64_MIN, INT64_MAX));
  /* 64 bits, unsigned */
  KIT_CHECK(6, UNSIGNED_LIMITS(u64, UINT64_MAX));
  return KIT_PASS;
}
