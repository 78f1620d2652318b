#include "../support/relay.h"

typedef struct {
  u8 a;
} one_byte;
typedef struct {
  u8 a[3];
} three_bytes;
typedef struct {
  s16 a, b, c;
} three_shorts;
typedef struct {
  u8 a[7];
} seven_bytes;
typedef struct {
  u8 a[9];
} nine_bytes;
typedef struct {
  s32 a, b, c;
} three_ints;
typedef struct {
  u64 a, b;
} two_wide;
typedef struct {
  u32 a : 5, b : 27;
} fields;

RELAY(one_byte)
RELAY(three_bytes)
RELAY(three_shorts)
RELAY(seven_bytes)
RELAY(nine_bytes)
RELAY(three_ints)
RELAY(two_wide)
RELAY(fields)
