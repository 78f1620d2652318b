/* What most bundled cases need: the checks, short type names, and values that cannot be folded. */
#ifndef SUPPORT_BASICS_H
#define SUPPORT_BASICS_H

#include <kit/check.h>
#include <stddef.h>
#include <stdint.h>

typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

/* A word fills one general register. */
typedef intptr_t sword;
typedef uintptr_t uword;
#define WORD_BITS (__SIZEOF_POINTER__ * 8)

/* A double word is the widest integer. It has two limbs, and a limb is a word except on a 64-bit
   target that has no __int128. */
#ifdef __SIZEOF_INT128__
typedef __int128 sdword;
typedef unsigned __int128 udword;
typedef s64 slimb;
typedef u64 ulimb;
#else
typedef s64 sdword;
typedef u64 udword;
typedef s32 slimb;
typedef u32 ulimb;
#endif
#define DWORD_BITS ((int)sizeof(udword) * 8)
#define DWORD(high, low) ((udword)(ulimb)(high) << DWORD_BITS / 2 | (ulimb)(low))
#define ULIMB_MAX ((ulimb)-1)
#define SLIMB_MAX ((slimb)(ULIMB_MAX >> 1))
#define SLIMB_MIN (-SLIMB_MAX - 1)

#define IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))
#define NOINLINE __attribute__((noinline))

/* The value, by way of memory: the optimizer cannot know it, and excess precision is gone. */
#define OPAQUE(...) \
  __extension__({ \
    __typeof__(__VA_ARGS__) volatile opaque_ = (__VA_ARGS__); \
    opaque_; \
  })

/* Makes the compiler assume that the object was read and then changed. */
#define ESCAPE(address) __asm__ volatile("" : : "r"(address) : "memory")

/* The same sequence in every run, from a xorshift generator. */
static inline u64 random64(void) {
  static u64 state = 0x9e3779b97f4a7c15;
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return OPAQUE(state);
}

/* Of any length in bits, since wide arithmetic takes other paths for short operands. */
static inline u64 random_length64(void) {
  int dropped = random64() & 63;
  return random64() >> dropped;
}

static inline udword random_dword(void) {
  ulimb high = random64(), low = random64();
  return DWORD(high, low) >> (random64() & (DWORD_BITS - 1));
}

#endif
