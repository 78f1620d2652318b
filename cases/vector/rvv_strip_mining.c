/* RISC-V vector loops that are right at any vector length: try --cpu rv64,v=true,vlen=1024. */
// kit[!rv64+!rv32]: skip needs RISC-V
// kit[clang-14,gcc-12]: skip the compiler predates the __riscv_ intrinsics
// kit[rv64]: cflags -march=rv64gcv
// kit[rv32]: cflags -march=rv32gcv
// kit[rv64]: cpu rv64,v=true,vext_spec=v1.0
// kit[rv32]: cpu rv32,v=true,vext_spec=v1.0
// kit: tags scalable
#include "../support/bytes.h"
#include <riscv_vector.h>

enum { LONGEST = 300 };
static u8 source[LONGEST], target[LONGEST + 16];

int test_main(void) {
  size_t length = __riscv_vsetvlmax_e8m1();
  /* the lane count scales with the lane size and with the register group */
  KIT_CHECK(1, __riscv_vsetvlmax_e32m1() * 4 == length && __riscv_vsetvlmax_e8m8() == 8 * length);
  fill_pattern(source, LONGEST);
  u32 expected = 0;
  for (size_t count = 0; count < LONGEST; expected += source[count++]) {
    fill_bytes(target, GUARD, count + 16);
    vuint32m1_t sum = __riscv_vmv_s_x_u32m1(0, 1);
    for (size_t i = 0, step; i < count; i += step) {
      step = __riscv_vsetvl_e8m1(count - i);
      vuint8m1_t bytes = __riscv_vle8_v_u8m1(source + i, step);
      __riscv_vse8_v_u8m1(target + i, bytes, step);
      sum = __riscv_vredsum_vs_u32m4_u32m1(__riscv_vzext_vf4_u32m4(bytes, step), sum, step);
    }
    /* the strips cover the array */
    KIT_CHECK_EQ(2, pattern_run(target, 0, count), count);
    /* the last one stops at its end */
    KIT_CHECK_EQ(3, value_run(target + count, GUARD, 16), 16);
    /* the compiler changes the lane size between instructions, and keeps the count */
    KIT_CHECK_EQ(4, __riscv_vmv_x_s_u32m1_u32(sum), expected);
  }
  return KIT_PASS;
}
