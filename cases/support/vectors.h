/* 128-bit vectors of GCC and clang, which a target without a vector unit splits into scalars. */
#ifndef SUPPORT_VECTORS_H
#define SUPPORT_VECTORS_H

#include "floats.h"

#define VECTOR(type) type __attribute__((vector_size(16)))
typedef VECTOR(s8) s8x16;
typedef VECTOR(u8) u8x16;
typedef VECTOR(s16) s16x8;
typedef VECTOR(u16) u16x8;
typedef VECTOR(s32) s32x4;
typedef VECTOR(u32) u32x4;
typedef VECTOR(s64) s64x2;
typedef VECTOR(u64) u64x2;
typedef VECTOR(float) f32x4;
typedef VECTOR(double) f64x2;

#define RANDOM_VECTOR(type) \
  ({ \
    u64 first_ = random64(), second_ = random64(); \
    OPAQUE((type)(u64x2){first_, second_}); \
  })

/* Holds when each lane `i` of the vector equals the scalar expression, narrowed to a lane. */
#define LANES_ARE(vector, scalar) \
  ({ \
    __typeof__(vector) volatile stored_ = (vector); \
    __typeof__(vector) lanes_ = stored_; \
    int same_ = 1; \
    for (int i = 0; i < OPAQUE(COUNT(lanes_)); i++) \
      same_ &= lanes_[i] == OPAQUE((__typeof__(lanes_[0]))(scalar)); \
    same_; \
  })

#endif
