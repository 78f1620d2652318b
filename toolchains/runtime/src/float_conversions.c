/* The conversions between floating types that a tuple's libgcc lacks: those of _Float16, and those
 * of a 128-bit long double. They round to nearest, and raise no exception flags. */

#define HALF_PRECISION 11

/* The bits of the nearest value in an IEEE 754 format of at most 64 bits. A NaN becomes quiet. */
LOCAL u64 round_to_format(const struct number *number, int width, int precision) {
  int all_ones = (1 << (width - precision)) - 1;
  u64 sign = (u64)number->negative << (width - 1), infinity = (u64)all_ones << (precision - 1);
  if (number->kind == ZERO) return sign;
  if (number->kind == NOT_A_NUMBER)
    return sign | infinity | (number->high | 1ull << 62) >> (64 - precision);
  int biased = number->exponent + 127 + (all_ones >> 1);
  if (number->kind == INFINITE || biased >= all_ones) return sign | infinity;

  int kept_bits = biased > 0 ? precision : precision + biased - 1;
  if (kept_bits < 0) return sign;
  u64 kept = number->high >> 1 >> (63 - kept_bits);
  u64 dropped = number->high << kept_bits | (number->low != 0);
  if (dropped > 1ull << 63 || (dropped == 1ull << 63 && kept & 1)) kept++;
  /* The leading one of `kept` adds one to the exponent, and two if the rounding carried. */
  return sign | (kept + (biased > 0 ? (u64)(biased - 1) << (precision - 1) : 0));
}

LOCAL u64 convert(const void *value, int from_precision, int width, int precision) {
  struct number number;
  read_float(&number, from_precision, value);
  return round_to_format(&number, width, precision);
}

#define REINTERPRET(from, to, value) \
  ({ \
    union { \
      from given; \
      to wanted; \
    } both; \
    both.given = (value); \
    both.wanted; \
  })

#if __KIT_LONG_DOUBLE == __KIT_QUAD
LOCAL long double widen_to_quad(const void *value, int precision) {
  struct number number;
  read_float(&number, precision, value);
  u64 biased = number.kind == FINITE ? number.exponent + 127 + 0x3fff
               : number.kind == ZERO ? 0
                                     : 0x7fff;
  if (number.kind == NOT_A_NUMBER) number.high |= 1ull << 62;
  union {
    u64 halves[2];
    long double whole;
  } result;
  biased |= number.negative << 15;
  result.halves[!IS_BIG_ENDIAN] = biased << 48 | number.high << 1 >> 16;
  result.halves[IS_BIG_ENDIAN] = number.high << 49;
  return result.whole;
}
#endif

#if __KIT_LONG_DOUBLE == __KIT_QUAD && !defined KIT_HAS_LIBGCC
WEAK long double __extenddftf2(double value) { return widen_to_quad(&value, __KIT_DOUBLE); }
WEAK long double __extendsftf2(float value) { return widen_to_quad(&value, __KIT_FLOAT); }

WEAK double __trunctfdf2(long double value) {
  return REINTERPRET(u64, double, convert(&value, __KIT_QUAD, 64, __KIT_DOUBLE));
}

WEAK float __trunctfsf2(long double value) {
  return REINTERPRET(unsigned, float, convert(&value, __KIT_QUAD, 32, __KIT_FLOAT));
}
#endif

#if defined __arm__
/* libgcc has Arm's other routines. This one takes its operand in general registers. */
WEAK unsigned __aeabi_d2h(u64 bits) { return convert(&bits, __KIT_DOUBLE, 16, HALF_PRECISION); }

/* libgcc has the routines wherever the GCC of its release has the type: GCC 12 has it only on x86
 * and Arm. */
#elif defined __FLT16_MANT_DIG__ && \
    (!defined KIT_HAS_LIBGCC || \
     (defined __clang__ && !defined __aarch64__ && !defined __x86_64__ && !defined __i386__))

#if defined __riscv && defined __clang__ && __clang_major__ < 17
/* These releases give a routine its operand in a general register, against the psABI. */
typedef unsigned short half_operand;
#else
typedef _Float16 half_operand;
#endif

#ifdef __riscv
/* Depending on its release and on the routine, clang looks for the result in a0 or in fa0. This
 * struct is returned in both. */
typedef struct {
  unsigned bits;
  float boxed;
} half_result;

LOCAL half_result narrow_to_half(const void *value, int precision) {
  half_result result;
  result.bits = convert(value, precision, 16, HALF_PRECISION);
  result.boxed = REINTERPRET(unsigned, float, result.bits | 0xffff0000);
  return result;
}
#else
typedef _Float16 half_result;

LOCAL half_result narrow_to_half(const void *value, int precision) {
  return REINTERPRET(unsigned short, _Float16, convert(value, precision, 16, HALF_PRECISION));
}
#endif

WEAK half_result __truncsfhf2(float value) { return narrow_to_half(&value, __KIT_FLOAT); }
WEAK half_result __truncdfhf2(double value) { return narrow_to_half(&value, __KIT_DOUBLE); }

LOCAL float widen_half(half_operand value) {
  unsigned bits = REINTERPRET(half_operand, unsigned short, value);
  unsigned sign = bits >> 15 << 31, fraction = bits & 0x3ff;
  int biased = bits >> 10 & 0x1f;
  if (biased == 0x1f) {
    biased = 0xff;
    if (fraction) fraction |= 0x200;
  } else if (biased > 0) {
    biased += 127 - 15;
  } else if (fraction) {
    for (biased = 127 - 14; fraction < 0x400; biased--) fraction <<= 1;
  }
  return REINTERPRET(unsigned, float, sign | biased << 23 | (fraction & 0x3ff) << 13);
}

WEAK float __extendhfsf2(half_operand value) { return widen_half(value); }
WEAK double __extendhfdf2(half_operand value) { return widen_half(value); }

#if __KIT_LONG_DOUBLE == __KIT_QUAD
WEAK half_result __trunctfhf2(long double value) { return narrow_to_half(&value, __KIT_QUAD); }

WEAK long double __extendhftf2(half_operand value) {
  float single = widen_half(value);
  return widen_to_quad(&single, __KIT_FLOAT);
}
#elif __KIT_LONG_DOUBLE == __KIT_X87
WEAK half_result __truncxfhf2(long double value) { return narrow_to_half(&value, __KIT_X87); }
WEAK long double __extendhfxf2(half_operand value) { return widen_half(value); }
#endif

#if WORD_BITS == 64
/* Every finite value fits an int, and every integer that stays finite fits a float. */
WEAK wide __fixhfti(half_operand value) { return (int)widen_half(value); }
WEAK uwide __fixunshfti(half_operand value) { return (int)widen_half(value); }

WEAK half_result __floatuntihf(uwide value) {
  return __truncsfhf2(value >> 17 ? 1 << 17 : (int)value);
}

WEAK half_result __floattihf(wide value) {
  int magnitude = MAGNITUDE(value) >> 17 ? 1 << 17 : (int)MAGNITUDE(value);
  return __truncsfhf2(value < 0 ? -magnitude : magnitude);
}
#endif
#endif
