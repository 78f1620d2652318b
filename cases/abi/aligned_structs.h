#include "../support/relay.h"

typedef struct {
  _Alignas(8) u32 a[2];
} by_member_8;
typedef struct {
  _Alignas(16) u64 a[2];
} by_member_16;
typedef struct __attribute__((aligned(16))) {
  u64 a, b;
} by_attribute_16;
typedef struct {
  _Alignas(32) u32 a[8];
} by_member_32;

RELAY(by_member_8)
RELAY(by_member_16)
RELAY(by_attribute_16)
RELAY(by_member_32)
