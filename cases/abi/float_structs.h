#include "../support/relay.h"

typedef struct {
  float a;
} one_float;
typedef struct {
  float a, b;
} two_floats;
typedef struct {
  float a, b, c;
} three_floats;
typedef struct {
  double a, b;
} two_doubles;
typedef struct {
  struct {
    double a[2];
  } inner;
  double b, c;
} nested;
typedef struct {
  float a[5];
} five_floats;
typedef struct {
  double a[8];
} eight_doubles;
typedef struct {
  float a[9];
} nine_floats;

RELAY(one_float)
RELAY(two_floats)
RELAY(three_floats)
RELAY(two_doubles)
RELAY(nested)
RELAY(five_floats)
RELAY(eight_doubles)
RELAY(nine_floats)
