#include "../support/relay.h"

typedef u8 __attribute__((vector_size(16))) bytes16;
typedef float __attribute__((vector_size(16))) floats4;
typedef u64 __attribute__((vector_size(16))) wide2;
typedef struct {
  floats4 a, b;
} two_vectors;

RELAY(bytes16)
RELAY(floats4)
RELAY(wide2)
RELAY(two_vectors)
