#include "../support/relay.h"

typedef struct {
  struct {
    float a[1];
  } a[1];
} wrapped_float;
typedef struct {
  float a[2][2];
} float_grid;
typedef struct {
  struct {
    float a;
    s32 b;
  } a[2];
} mixed_rows;
typedef struct {
  s32 a;
  struct {
    float a, b;
  } b;
  float c;
} straddling;
typedef struct {
  _Complex float a;
  float b;
} complex_and_float;

RELAY(wrapped_float)
RELAY(float_grid)
RELAY(mixed_rows)
RELAY(straddling)
RELAY(complex_and_float)
