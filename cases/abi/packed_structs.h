#include "../support/relay.h"

typedef struct __attribute__((packed)) {
  u8 a;
  u32 b;
} byte_and_int;
typedef struct __attribute__((packed)) {
  u8 a;
  double b;
} byte_and_double;
typedef struct __attribute__((packed)) {
  float a;
  double b;
} float_and_double;
typedef struct __attribute__((packed)) {
  double a, b;
} packed_doubles;
typedef struct __attribute__((packed)) {
  u16 a;
  u64 b[3];
  u8 c;
} long_and_odd;

RELAY(byte_and_int)
RELAY(byte_and_double)
RELAY(float_and_double)
RELAY(packed_doubles)
RELAY(long_and_odd)
