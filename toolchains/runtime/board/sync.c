/* clang calls these where the processor has no atomic instructions. They are built-in
 * functions too, so each is defined under another name. */
#define SYNC_HELPER(type, size, name, update, ...) \
  WEAK type name##_##size(volatile type *, __VA_ARGS__) __asm__("__sync_" #name "_" #size); \
  WEAK type name##_##size(volatile type *object, __VA_ARGS__) { \
    word mask = mask_interrupts(); \
    type old = *object; \
    *object = update; \
    restore_interrupts(mask); \
    return old; \
  }

#define SYNC_HELPERS(type, size) \
  SYNC_HELPER(type, size, lock_test_and_set, value, type value) \
  SYNC_HELPER(type, size, val_compare_and_swap, old == wanted ? value : old, type wanted, type value) \
  SYNC_HELPER(type, size, fetch_and_add, old + value, type value) \
  SYNC_HELPER(type, size, fetch_and_sub, old - value, type value) \
  SYNC_HELPER(type, size, fetch_and_and, old & value, type value) \
  SYNC_HELPER(type, size, fetch_and_or, old | value, type value) \
  SYNC_HELPER(type, size, fetch_and_xor, old ^ value, type value) \
  SYNC_HELPER(type, size, fetch_and_nand, ~(old & value), type value)

SYNC_HELPERS(unsigned char, 1)
SYNC_HELPERS(unsigned short, 2)
SYNC_HELPERS(u32, 4)
SYNC_HELPERS(u64, 8)
