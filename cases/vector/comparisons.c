/* A comparison gives all ones or zero in each lane. */
// kit[ppc64+clang,ppc64le+clang]: cflags -Wno-deprecated-altivec-src-compat
#include "../support/vectors.h"

int test_main(void) {
  for (int round = 0; round < 50; round++) {
    s8x16 a = RANDOM_VECTOR(s8x16), b = RANDOM_VECTOR(s8x16);
    /* signed bytes */
    KIT_CHECK(1, LANES_ARE(a < b, -(a[i] < b[i])));
    u16x8 c = RANDOM_VECTOR(u16x8), d = RANDOM_VECTOR(u16x8);
    /* unsigned lanes, where SSE2 compares only signed ones */
    KIT_CHECK(2, LANES_ARE(c >= d, -(c[i] >= d[i])));
    u16x8 greater = (u16x8)(c > d);
    /* the mask selects whole lanes */
    KIT_CHECK(3, LANES_ARE((c & greater) | (d & ~greater), c[i] > d[i] ? c[i] : d[i]));
    s64x2 e = RANDOM_VECTOR(s64x2), f = e ^ OPAQUE((s64x2){0x80000000, 0x100000000});
    /* 64-bit lanes that differ in only one half */
    KIT_CHECK(4, LANES_ARE(e > f, -(e[i] > f[i])) && LANES_ARE(e == f, 0));
  }
  float nan = quiet_nan();
  f32x4 x = OPAQUE((f32x4){1, nan, -0.0f, 2}), y = OPAQUE((f32x4){2, nan, 0.0f, 1});
  /* a NaN lane is unordered, and the two zeros are equal */
  KIT_CHECK(5, LANES_ARE(x <= y, -(i == 0 || i == 2)) && LANES_ARE(x != y, -(i != 2)));
  return KIT_PASS;
}
