/* A signal can arrive between any two instructions, and leaves registers and flags as they were. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

/* qemu 7.2 loses the x87 registers. That would fail here only by chance, so float_registers.c
   checks those. */
#ifdef __i386__
#define USES_FLOATS 0
#else
#define USES_FLOATS 1
#endif

/* Carries, comparisons and floating values are all live for part of each round. */
static NOINLINE u64 compute(u64 seed, int rounds) {
  u64 a = seed, b = ~seed, c = 3;
  double x = 1, y = 2;
  for (int i = 0; i < rounds; i++) {
    a += b, b = (b << 7 | b >> 57) ^ a, c += a < b;
    if (USES_FLOATS) x = x * 0.5 + (int)(a & 15), y += x > 12 ? 1 : 0.25;
  }
  return a ^ b ^ c ^ (USES_FLOATS ? (u32)x ^ (u64)(u32)(y * 4) << 32 : 0);
}

HANDLER(disturb) {
  OPAQUE(compute(OPAQUE(deliveries), OPAQUE(20)));
  deliveries++;
}

int test_main(void) {
  u64 undisturbed = compute(OPAQUE(99), OPAQUE(20000));
  handle(SIGALRM, disturb, 0);
  tick_every(500);
  while (deliveries < 40)
    /* the handler changes no result */
    KIT_CHECK_EQ(1, compute(OPAQUE(99), OPAQUE(20000)), undisturbed);
  tick_every(0);
  return KIT_PASS;
}
