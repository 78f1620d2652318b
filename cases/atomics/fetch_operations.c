/* Each read-modify-write operation returns the old value and leaves the new, at every width. */
// kit[avr+clang,cortex-m0+clang]: cflags -Wno-atomic-alignment
// kit[armel+clang+!O0]: xfail clang and libgcc extend a narrow result of an atomic operation differently
#include "../support/basics.h"
#include <stdatomic.h>

/* Holds when the operation on random operands agrees with plain arithmetic. */
#define AGREES_AT(type, operation, operator) \
  ({ \
    static _Atomic type object; \
    type before = random64(), operand = random64(); \
    atomic_store(&object, before); \
    type old = operation(OPAQUE(&object), operand); \
    old == before &&atomic_load(&object) == (type)((u64)before operator(u64) operand); \
  })

/* 32-bit MIPS and RISC-V would need libatomic for 64 bits. */
#if ATOMIC_LLONG_LOCK_FREE == 2
typedef u64 widest;
#else
typedef u32 widest;
#endif

#define AGREES(...) \
  (AGREES_AT(s8, __VA_ARGS__) && AGREES_AT(u16, __VA_ARGS__) && AGREES_AT(s32, __VA_ARGS__) && \
   AGREES_AT(widest, __VA_ARGS__))

int test_main(void) {
  for (int round = 0; round < 50; round++) {
    /* addition, which wraps for signed types too (C17 7.17.7.5) */
    KIT_CHECK(1, AGREES(atomic_fetch_add, +));
    /* subtraction */
    KIT_CHECK(2, AGREES(atomic_fetch_sub, -));
    /* and, which AArch64 does as a bit clear */
    KIT_CHECK(3, AGREES(atomic_fetch_and, &));
    /* or */
    KIT_CHECK(4, AGREES(atomic_fetch_or, |));
    /* exclusive or */
    KIT_CHECK(5, AGREES(atomic_fetch_xor, ^));
  }
  return KIT_PASS;
}
