#include "../support/relay.h"

typedef _Complex float complex_float;
typedef _Complex double complex_double;
typedef struct {
  udword a;
} holds_dword;
typedef struct {
  _Complex float a;
} holds_complex;

RELAY(udword)
RELAY(complex_float)
RELAY(complex_double)
RELAY(holds_dword)
RELAY(holds_complex)
