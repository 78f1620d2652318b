/* The atomic operations that a processor has no instruction for. This file is linked only into a
 * program that would otherwise lack one of them. */
#include "base.h"

/* The widest integer that the processor can compare and swap. */
#if __GCC_ATOMIC_LLONG_LOCK_FREE == 2
typedef u64 __attribute__((may_alias, aligned(8))) native;
#else
typedef unsigned __attribute__((may_alias)) native;
#endif

typedef volatile unsigned char *byte_pointer;

LOCAL void copy(volatile void *to, const volatile void *from, size_t size) {
  for (size_t i = 0; i < size; i++) ((byte_pointer)to)[i] = ((byte_pointer)from)[i];
}

LOCAL int are_equal(const volatile void *a, const volatile void *b, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (((byte_pointer)a)[i] != ((byte_pointer)b)[i]) return 0;
  return 1;
}

#define OFFSET_OF(object) ((word)(object) & (sizeof(native) - 1))
#define NATIVE_AROUND(object) ((native *)((word)(object) - OFFSET_OF(object)))

/* Compiled code may use such an object with plain instructions too, so a lock would not do. */
#if __GCC_ATOMIC_INT_LOCK_FREE == 2
#define IS_LOCK_FREE(size, object) (OFFSET_OF(object) + (size) <= sizeof(native))
#else
#define IS_LOCK_FREE(size, object) ((void)(size), (void)(object), 0)
#endif

#ifdef KIT_BOARD
/* Only an interrupt handler can get in the way, and it could never wait for a lock. */
#include <interrupts.h>

static word mask_before_lock;

LOCAL void lock(void) { mask_before_lock = mask_interrupts(); }

LOCAL void unlock(void) { restore_interrupts(mask_before_lock); }
#elif defined __arm__ && __ARM_ARCH < 6
/* An old clang would call this very file for the lock, so it uses the kernel's compare-and-swap. */
#define FAILS_TO_SWAP ((int (*)(unsigned from, unsigned to, unsigned *object))0xffff0fc0)
static unsigned is_locked;

LOCAL void lock(void) {
  while (FAILS_TO_SWAP(0, 1, &is_locked)) continue;
}

LOCAL void unlock(void) {
  while (FAILS_TO_SWAP(1, 0, &is_locked)) continue;
}
#else
static unsigned is_locked;

LOCAL void lock(void) {
  while (__atomic_exchange_n(&is_locked, 1, __ATOMIC_SEQ_CST)) continue;
}

LOCAL void unlock(void) { __atomic_store_n(&is_locked, 0, __ATOMIC_SEQ_CST); }
#endif

/* Stores `desired`, unless `expected` is given and the object differs from it. What the object
 * held goes to `previous`, which may be `expected` or `desired` itself. */
LOCAL _Bool replace(size_t size, void *object, const void *expected, const void *desired,
                    void *previous) {
  if (!IS_LOCK_FREE(size, object)) {
    lock();
    _Bool stores = !expected || are_equal(object, expected, size);
    for (size_t i = 0; i < size; i++) {
      unsigned char held = ((byte_pointer)object)[i];
      if (stores) ((byte_pointer)object)[i] = ((byte_pointer)desired)[i];
      if (previous && !(expected && stores)) ((byte_pointer)previous)[i] = held;
    }
    unlock();
    return stores;
  }
  native held = __atomic_load_n(NATIVE_AROUND(object), __ATOMIC_SEQ_CST), wanted;
  _Bool stores;
  do {
    stores = !expected || are_equal((char *)&held + OFFSET_OF(object), expected, size);
    wanted = held;
    copy((char *)&wanted + OFFSET_OF(object), desired, size);
  } while (stores && !__atomic_compare_exchange_n(NATIVE_AROUND(object), &held, wanted, 1,
                                                  __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
  if (previous && !(expected && stores)) copy(previous, (char *)&held + OFFSET_OF(object), size);
  return stores;
}

/* The compiler has built-in functions of these names, so each is defined under another. The memory
 * orders that follow the arguments are left out: every operation is sequentially consistent. */
#define HELPER(result, name, ...) \
  WEAK result name##_helper(__VA_ARGS__) __asm__("__atomic_" #name); \
  WEAK result name##_helper(__VA_ARGS__)

LOCAL void load(size_t size, const void *object, void *result) {
  if (IS_LOCK_FREE(size, object)) {
    native held = __atomic_load_n(NATIVE_AROUND(object), __ATOMIC_SEQ_CST);
    copy(result, (char *)&held + OFFSET_OF(object), size);
    return;
  }
  lock();
  copy(result, object, size);
  unlock();
}

HELPER(_Bool, is_lock_free, size_t size, const void *object) { return IS_LOCK_FREE(size, object); }

HELPER(void, load, size_t size, const void *object, void *result) { load(size, object, result); }

HELPER(void, store, size_t size, void *object, const void *value) {
  replace(size, object, 0, value, 0);
}

HELPER(void, exchange, size_t size, void *object, const void *value, void *previous) {
  replace(size, object, 0, value, previous);
}

HELPER(_Bool, compare_exchange, size_t size, void *object, void *expected, const void *desired) {
  return replace(size, object, expected, desired, expected);
}

#define UPDATE_HELPER(type, size, name, update, result) \
  HELPER(type, name##_##size, void *object, type operand) { \
    type old, new; \
    load(size, object, &old); \
    do new = update; \
    while (!replace(size, object, &old, &new, &old)); \
    return result; \
  }

#define OPERATOR_HELPERS(type, size, name, update) \
  UPDATE_HELPER(type, size, fetch_##name, update, old) \
  UPDATE_HELPER(type, size, name##_fetch, update, new)

#define SIZED_HELPERS(type, size) \
  HELPER(type, load_##size, const void *object) { \
    type value; \
    load(size, object, &value); \
    return value; \
  } \
  HELPER(void, store_##size, void *object, type value) { replace(size, object, 0, &value, 0); } \
  HELPER(_Bool, compare_exchange_##size, void *object, void *expected, type desired) { \
    return replace(size, object, expected, &desired, expected); \
  } \
  UPDATE_HELPER(type, size, exchange, operand, old) \
  OPERATOR_HELPERS(type, size, add, old + operand) \
  OPERATOR_HELPERS(type, size, sub, old - operand) \
  OPERATOR_HELPERS(type, size, and, old & operand) \
  OPERATOR_HELPERS(type, size, or, old | operand) \
  OPERATOR_HELPERS(type, size, xor, old ^ operand) \
  OPERATOR_HELPERS(type, size, nand, ~(old & operand))

SIZED_HELPERS(unsigned char, 1)
SIZED_HELPERS(unsigned short, 2)
SIZED_HELPERS(u32, 4)
SIZED_HELPERS(u64, 8)
#ifdef __SIZEOF_INT128__
SIZED_HELPERS(unsigned __int128, 16)
#endif
