/* What the cases in iso/ share. Like them, it uses nothing beyond C11. */
#ifndef SUPPORT_ISO_H
#define SUPPORT_ISO_H

#include <kit/check.h>
#include <limits.h>
#include <stddef.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))
#define HAS_TYPE(expression, type) _Generic((expression), type: 1, default: 0)

/* Each gives its argument back by way of memory, so that the optimizer cannot know it. */
#define DEFINE_HIDE(name, type) \
  static inline type name(type value) { \
    type volatile hidden = value; \
    return hidden; \
  }
DEFINE_HIDE(hide, int)
DEFINE_HIDE(hide_u, unsigned)
DEFINE_HIDE(hide_ll, long long)
DEFINE_HIDE(hide_ull, unsigned long long)
DEFINE_HIDE(hide_f, float)
DEFINE_HIDE(hide_d, double)
DEFINE_HIDE(hide_pointer, void *)

static long long steps_so_far;

/* Notes that step `digit` was taken, and returns `value`. */
static inline int step(int digit, int value) {
  steps_so_far = steps_so_far * 10 + digit;
  return hide(value);
}

/* The steps since the last call, as the digits of a number. */
static inline long long steps(void) {
  long long taken = steps_so_far;
  steps_so_far = 0;
  return taken;
}

#endif
