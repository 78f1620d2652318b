/* With a constant length the compiler expands a memory routine into overlapping wide moves. */
#include "../support/bytes.h"

enum { SIZE = 96 };
static u8 source[SIZE], target[SIZE];

#define DEFINE(length) \
  static void copy##length(u8 *to, const u8 *from) { __builtin_memcpy(to, from, length); } \
  static void move##length(u8 *at) { __builtin_memmove(at + 1, at, length); } \
  static void set##length(u8 *to, int value) { __builtin_memset(to, value, length); } \
  static int compare##length(const u8 *a, const u8 *b) { return __builtin_memcmp(a, b, length); }
#define ENTRY(length) {length, copy##length, move##length, set##length, compare##length},
#define LENGTHS(each) each(2) each(3) each(7) each(8) each(13) each(16) each(31) each(65)

LENGTHS(DEFINE)

static const struct expansion {
  size_t length;
  void (*copy)(u8 *, const u8 *);
  void (*move)(u8 *);
  void (*set)(u8 *, int);
  int (*compare)(const u8 *, const u8 *);
} expansions[] = {LENGTHS(ENTRY)};

static void exercise(const struct expansion *expansion, u8 *to) {
  size_t length = expansion->length;
  fill_bytes(target, GUARD, SIZE);
  expansion->set(to, 0x183);
  /* memset sets its length and no more */
  KIT_CHECK_EQ(1, value_run(to, 0x83, length + 1), length);
  expansion->copy(to, source);
  /* memcpy copies its length and no more */
  KIT_CHECK_EQ(2, pattern_run(to, 0, length + 1), length);
  /* memcmp stops at its length */
  KIT_CHECK_EQ(3, expansion->compare(to, source), 0);
  to[length - 2] += 1;
  to[length - 1] -= 1;
  /* memcmp goes by the first difference, in either byte order */
  KIT_CHECK_GT(4, expansion->compare(to, source), 0);
  fill_pattern(to, length);
  expansion->move(to);
  /* memmove loads everything before it stores */
  KIT_CHECK_EQ(5, pattern_run(to + 1, 0, length + 1), length);
}

int test_main(void) {
  fill_pattern(source, SIZE);
  for (int i = 0; i < COUNT(expansions); i++)
    for (int offset = 0; offset < 8; offset++) exercise(OPAQUE(&expansions[i]), target + offset);
  return KIT_PASS;
}
