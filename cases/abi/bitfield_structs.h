#include "../support/relay.h"

typedef struct {
  u32 a : 3, b : 20, c : 9;
} all_bits;
typedef struct {
  u64 a : 40, b : 24;
  u64 c : 1, d : 63;
} wide_bits;
typedef struct {
  float a;
  u32 b : 12, c : 20;
} float_and_bits;
typedef struct {
  float a;
  int : 0;
  float b;
} parted_floats;
typedef union {
  int : 0;
  double a;
} double_or_nothing;

RELAY(all_bits)
RELAY(wide_bits)
RELAY(float_and_bits)
RELAY(parted_floats)
RELAY(double_or_nothing)
