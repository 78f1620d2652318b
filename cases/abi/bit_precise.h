#include "../support/basics.h"

#ifdef __BITINT_MAXWIDTH__
typedef signed _BitInt(7) s7;
typedef unsigned _BitInt(17) u17;
typedef signed _BitInt(33) s33;
typedef unsigned _BitInt(100) u100;

/* The compiler of the other side may have no _BitInt. */
#define WEAK __attribute__((weak))
WEAK s64 sum_of(s7 a, u17 b, s33 c, s7 d, u17 e, s33 f, s7 g, u17 h, s33 i, s7 j);
WEAK s7 low_7(int value);
WEAK u17 low_17(int value);
WEAK u100 doubled(int before, u100 value, int after);
#endif
