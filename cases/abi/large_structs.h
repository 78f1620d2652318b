#include "../support/relay.h"

typedef struct {
  u8 a[17];
} odd_size;
typedef struct {
  uword a[5];
} five_words;
typedef struct {
  u32 a[17];
} past_registers;
typedef struct {
  u8 a[1031];
} block;

RELAY(odd_size)
RELAY(five_words)
RELAY(past_registers)
RELAY(block)
