#include "many_arguments.h"

struct row received[4];

#define KEEP(type, name, n) received[n].name = name##n
void receive(ROWS(PARAMETER)) { ROWS(KEEP); }

#define PASS(type, name, n) name##n
void forward_reversed(ROWS(PARAMETER)) {
  OPAQUE(&receive)(ROW(PASS, 3), ROW(PASS, 2), ROW(PASS, 1), ROW(PASS, 0));
}
