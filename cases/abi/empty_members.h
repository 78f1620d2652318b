#include "../support/relay.h"

typedef struct {
} empty;
typedef struct {
  empty a;
  double b;
} empty_then_double;
typedef struct {
  float a;
  empty b[2];
  float c;
} floats_around_empties;
typedef struct {
  float a;
  s32 b[0];
} float_then_no_ints;
typedef struct {
  float a[0];
  s32 b;
} no_floats_then_int;

RELAY(empty)
RELAY(empty_then_double)
RELAY(floats_around_empties)
RELAY(float_then_no_ints)
RELAY(no_floats_then_int)
