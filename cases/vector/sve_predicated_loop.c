/* SVE loops that are right at any vector length: try --cpu max,sve-default-vector-length=256. */
// kit[!aa64]: skip needs little-endian AArch64
// kit[aa64]: cflags -march=armv8.2-a+sve
// kit[aa64]: cpu max
// kit: tags scalable
#include "../support/bytes.h"
#include <arm_sve.h>

/* The longest vector has 256 bytes. */
enum { LONGEST = 2 * 256 + 3 };
static u8 source[LONGEST], target[LONGEST + 256];

int test_main(void) {
  u64 length = svcntb();
  /* the length is a multiple of 128 bits, and the counts of all lane sizes agree */
  KIT_CHECK(1, length % 16 == 0 && svcntw() * 4 == length &&
                   svcntp_b64(svptrue_b8(), svptrue_b8()) * 8 == length);
  fill_pattern(source, LONGEST);
  u64 expected = 0;
  for (u64 count = 0; count < LONGEST; expected += source[count++]) {
    fill_bytes(target, GUARD, count + length);
    u64 sum = 0;
    for (u64 i = 0; i < count; i += length) {
      svbool_t active = svwhilelt_b8_u64(i, count);
      svuint8_t bytes = svld1_u8(active, source + i);
      svst1_u8(active, target + i, bytes);
      sum += svaddv_u8(svptrue_b8(), bytes);
    }
    /* the active lanes are stored */
    KIT_CHECK_EQ(2, pattern_run(target, 0, count), count);
    /* the others are not */
    KIT_CHECK_EQ(3, value_run(target + count, GUARD, length), length);
    /* and they are loaded as zero */
    KIT_CHECK_EQ(4, sum, expected);
  }
  return KIT_PASS;
}
