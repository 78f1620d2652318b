#include "../support/relay.h"

typedef union {
  float a;
  u32 b;
} float_or_int;
typedef union {
  double a;
  u8 b[8];
} double_or_bytes;
typedef union {
  float a;
  float b[3];
} float_or_floats;
typedef union {
  float a[2];
  double b;
} floats_or_double;
typedef union {
  u8 a;
  u64 b[2];
} byte_or_words;
typedef struct {
  union {
    float a;
    s32 b;
  } first;
  float second;
} holds_union;

RELAY(float_or_int)
RELAY(double_or_bytes)
RELAY(float_or_floats)
RELAY(floats_or_double)
RELAY(byte_or_words)
RELAY(holds_union)
