/* Sends values of one type to another translation unit and back.

   A case's header lists its types with RELAY(name); its peer defines RELAY_PEER and includes that
   header. A type must have no padding, since its bytes are compared. */
#ifndef SUPPORT_RELAY_H
#define SUPPORT_RELAY_H

#include "basics.h"
#include <stdarg.h>

/* Enough values to use up the registers, with scalars between them to shift their places. */
enum { RELAYED = 5, INTACT = -1 };

/* Both return the value at position `which`, or add to *which where a scalar did not arrive. */
#define RELAY_NAMED(T) \
  T named_##T(int *which, T a, T b, s8 byte, T c, float real, T d, T e, int last)
#define RELAY_VARIADIC(T) T variadic_##T(int *which, ...)

#ifdef RELAY_PEER

#define RELAY(T) \
  RELAY_NAMED(T) { \
    T values[] = {a, b, c, d, e}, chosen = values[*which]; \
    *which += byte != -3 || real != 0.5f || last != 77; \
    return chosen; \
  } \
  RELAY_VARIADIC(T) { \
    va_list list; \
    va_start(list, which); \
    T values[RELAYED]; \
    int wrong = 0; \
    for (int i = 0; i < RELAYED; i++) { \
      values[i] = va_arg(list, T); \
      if (i == 1) wrong |= va_arg(list, int) != -3; \
      if (i == 2) wrong |= va_arg(list, double) != 0.5; \
    } \
    wrong |= va_arg(list, int) != 77; \
    va_end(list); \
    T chosen = values[*which]; \
    *which += wrong; \
    return chosen; \
  }

#else

#define RELAY(T) \
  RELAY_NAMED(T); \
  RELAY_VARIADIC(T);

/* No byte is 0x7f or 0xff, so that no floating member is a NaN, which a move may change. */
static inline void fill_for_relay(volatile void *values, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((volatile u8 *)values)[i] = (0x10 + i % 89) | (i % 3 ? 0 : 0x80);
}

static inline int same_bytes(const volatile void *a, const volatile void *b, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (((const volatile u8 *)a)[i] != ((const volatile u8 *)b)[i]) return 0;
  return 1;
}

#define DAMAGED_(function, T) \
  ({ \
    T v[RELAYED]; \
    int damaged = INTACT; \
    fill_for_relay(v, sizeof v); \
    for (int i = RELAYED - 1; i >= 0; i--) { \
      int which = i; \
      T back = function(&which, v[0], v[1], -3, v[2], 0.5f, v[3], v[4], 77); \
      if (which != i || !same_bytes(&back, &v[i], sizeof back)) damaged = i; \
    } \
    damaged; \
  })

/* The first position from which a value does not come back whole, or INTACT. */
#define DAMAGED(T) DAMAGED_(named_##T, T)
#define DAMAGED_VARIADIC(T) DAMAGED_(variadic_##T, T)

#endif
#endif
