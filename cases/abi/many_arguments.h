#include "../support/basics.h"

/* One of each scalar type. Four rows outlast the registers of every psABI. */
#define ROW(each, n) \
  each(s8, a, n), each(double, b, n), each(u16, c, n), each(float, d, n), each(s64, e, n), \
      each(s32, f, n), each(float, g, n), each(double, h, n)
#define ROWS(each) ROW(each, 0), ROW(each, 1), ROW(each, 2), ROW(each, 3)

extern struct row {
  s8 a;
  double b;
  u16 c;
  float d;
  s64 e;
  s32 f;
  float g;
  double h;
} received[4];

#define PARAMETER(type, name, n) type name##n
void receive(ROWS(PARAMETER));
/* Passes its rows to receive() in reverse order, so that registers and stack change places. */
void forward_reversed(ROWS(PARAMETER));
