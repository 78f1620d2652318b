/* SVE values across calls, in a frame whose size depends on the vector length. */
// kit[!aa64]: skip needs little-endian AArch64
// kit[aa64]: cflags -march=armv8.2-a+sve
// kit[aa64]: cpu max
// kit: tags scalable abi
#include "../support/basics.h"
#include <arm_sve.h>

typedef svint32_t V;

/* Eight vectors travel in registers, and the ninth by reference. */
static V weigh(svbool_t active, V a, V b, V c, V d, V e, V f, V g, V h, V ninth) {
  V low = svadd_x(active, svadd_x(active, a, b), svadd_x(active, c, d));
  V high = svadd_x(active, svadd_x(active, e, f), svadd_x(active, g, h));
  return svmla_z(active, svadd_x(active, low, high), ninth, 100);
}

/* An ordinary function preserves only the low 64 bits of z8 to z15, and no predicate. */
static void overwrite_registers(void) {
  __asm__ volatile("movi v8.16b, 0; movi v16.16b, 0; pfalse p4.b" : : : "v8", "v16", "p4");
}

int test_main(void) {
  s64 lanes = svcntw();
  volatile int beside = 7;
  svbool_t all = svptrue_b32(), first_three = svwhilelt_b32_s32(0, OPAQUE(3));
  V index = svindex_s32(OPAQUE(1), 1), one = svdup_s32(OPAQUE(1));

  V whole = OPAQUE(&weigh)(all, one, one, one, one, one, one, one, one, index);
  /* every lane of every argument arrives */
  KIT_CHECK_EQ(1, svaddv(all, whole), 8 * lanes + 100 * lanes * (lanes + 1) / 2);
  OPAQUE(&overwrite_registers)();
  /* a vector survives an ordinary call, to its last lane */
  KIT_CHECK_EQ(2, svlastb(all, whole), 8 + 100 * lanes);
  V part = OPAQUE(&weigh)(first_three, index, one, one, one, one, one, one, one, one);
  /* so does a predicate, which is then an argument */
  KIT_CHECK_EQ(3, svaddv(all, part), 1 + 2 + 3 + 3 * 107);
  /* spilled vectors do not reach the fixed part of the frame */
  KIT_CHECK_EQ(4, beside, 7);
  return KIT_PASS;
}
