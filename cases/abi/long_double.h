#include "../support/basics.h"

struct boxed {
  long double value;
};

/* Each stores its long doubles in `kept`, and returns the last of them. */
extern long double kept[6];
long double keep_named(int gap, long double a, double real, long double b, long double c,
                       long double d, long double e, int other_gap, long double f);
long double keep_variadic(int count, ...);
struct boxed keep_boxed(int gap, struct boxed box);
