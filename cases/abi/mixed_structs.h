#include "../support/relay.h"

typedef struct {
  float a;
  s32 b;
} float_int;
typedef struct {
  s64 a;
  double b;
} wide_double;
typedef struct {
  double a;
  s64 b;
} double_wide;
typedef struct {
  float a, b;
  s32 c;
} floats_int;
typedef struct {
  double a;
  float b, c;
} double_floats;
typedef struct {
  u8 a[4];
  float b;
} bytes_float;
typedef struct __attribute__((packed)) {
  u8 a;
  double b;
} skewed;

RELAY(float_int)
RELAY(wide_double)
RELAY(double_wide)
RELAY(floats_int)
RELAY(double_floats)
RELAY(bytes_float)
RELAY(skewed)
