/* RISC-V masks and tails at any vector length, with vectors that are spilled round a call. */
// kit[!rv64+!rv32]: skip needs RISC-V
// kit[clang-14,gcc-12]: skip the compiler predates the __riscv_ intrinsics
// kit[rv64]: cflags -march=rv64gcv
// kit[rv32]: cflags -march=rv32gcv
// kit[rv64]: cpu rv64,v=true,vext_spec=v1.0
// kit[rv32]: cpu rv32,v=true,vext_spec=v1.0
// kit: tags scalable
#include "../support/basics.h"
#include <riscv_vector.h>

/* An ordinary function preserves no vector register, nor the lane size and count. */
static void overwrite_registers(void) {
  __asm__ volatile("vsetvli t0, zero, e8, m8, ta, ma; vmv.v.i v0, 0; vmv.v.i v8, 0"
                   :
                   :
                   : "t0", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11",
                     "v12", "v13", "v14", "v15");
}

static u32 lane(vuint32m2_t vector, size_t index) {
  return __riscv_vmv_x_s_u32m2_u32(__riscv_vslidedown_vx_u32m2(vector, index, 1));
}

int test_main(void) {
  size_t lanes = __riscv_vsetvlmax_e32m2();
  vuint32m2_t index = __riscv_vid_v_u32m2(lanes);
  vbool16_t odd = __riscv_vmsne_vx_u32m2_b16(__riscv_vand_vx_u32m2(index, 1, lanes), 0, lanes);
  vuint32m2_t masked = __riscv_vadd_vx_u32m2_mu(odd, index, index, OPAQUE(1000), lanes);
  OPAQUE(&overwrite_registers)();
  vuint32m2_t short_sum = __riscv_vadd_vx_u32m2_tu(index, index, OPAQUE(500), 3);
  vuint32m2_t packed = __riscv_vcompress_vm_u32m2(index, odd, lanes);
  /* the mask survives the call */
  KIT_CHECK_EQ(1, __riscv_vcpop_m_b16(odd, lanes), lanes / 2);
  for (size_t i = 0; i < lanes; i++) {
    /* lanes that are masked off stay undisturbed */
    KIT_CHECK_EQ(2, lane(masked, i), i % 2 ? i + 1000 : i);
    /* so does the tail */
    KIT_CHECK_EQ(3, lane(short_sum, i), i < 3 ? i + 500 : i);
    /* compressing gathers the chosen lanes at the front */
    KIT_CHECK_EQ(4, lane(packed, i / 2), i | 1);
  }
  return KIT_PASS;
}
