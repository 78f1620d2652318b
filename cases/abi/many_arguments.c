/* 32 arguments of mixed types, most of them on the stack. */
// kit: sources many_arguments.peer.c
// kit[avr+clang]: xfail with clang, narrow arguments on the stack do not arrive whole
#include "many_arguments.h"

static struct row sent[4];

static void compare(const struct row *got, const struct row *expected) {
  /* narrow integers, which fill only part of their slots */
  KIT_CHECK(1, got->a == expected->a && got->c == expected->c && got->f == expected->f);
  /* a 64-bit integer, which may need a gap before it */
  KIT_CHECK_EQ(2, got->e, expected->e);
  /* floats */
  KIT_CHECK(3, got->d == expected->d && got->g == expected->g);
  /* doubles */
  KIT_CHECK(4, got->b == expected->b && got->h == expected->h);
}

#define SEND(type, name, n) sent[n].name

int test_main(void) {
  for (int i = 0; i < 4; i++)
    sent[i] = (struct row){-1 - i,     0.1 + i,    0xff00 + i, 0.25f + i,
                           random64(), -70000 - i, -0.5f - i,  -0.3 - i};
  receive(ROWS(SEND));
  for (int i = 0; i < 4; i++) compare(&received[i], &sent[i]);
  forward_reversed(ROWS(SEND));
  for (int i = 0; i < 4; i++) compare(&received[i], &sent[3 - i]);
  return KIT_PASS;
}
