/* Reads an operand of any format into one exact form and compares two of them, in integer
 * arithmetic alone. */

enum { ZERO, FINITE, INFINITE, NOT_A_NUMBER };

/* A FINITE number is high:low * 2^exponent, with the top bit of `high` set. */
struct number {
  int kind, negative, exponent;
  u64 high, low;
};

typedef u64 __attribute__((may_alias, aligned(1))) stored_u64;
typedef u32 __attribute__((may_alias, aligned(1))) stored_u32;
typedef word __attribute__((may_alias, aligned(1))) stored_word;

LOCAL void shift_right(struct number *number) {
  number->low = number->low >> 1 | number->high << 63;
  number->high >>= 1;
  number->exponent++;
}

LOCAL void normalize(struct number *number) {
  u64 high = number->high, low = number->low;
  number->kind = high || low ? FINITE : ZERO;
  if (number->kind == ZERO) return;
  for (; high >> 48 == 0; number->exponent -= 16) {
    high = high << 16 | low >> 48;
    low <<= 16;
  }
  for (; high >> 63 == 0; number->exponent--) {
    high = high << 1 | low >> 63;
    low <<= 1;
  }
  number->high = high;
  number->low = low;
}

LOCAL void negate(struct number *number) {
  number->low = -number->low;
  number->high = ~number->high + (number->low == 0);
}

/* Leaves the magnitude as it is, with exponent 0. */
LOCAL void read_integer(struct number *number, int format, const void *bytes) {
  const stored_u64 *halves = bytes;
  if (format == __KIT_INT128 || format == __KIT_UINT128) {
    number->high = halves[!IS_BIG_ENDIAN];
    number->low = halves[IS_BIG_ENDIAN];
  } else {
    number->low = format == __KIT_POINTER ? *(const stored_word *)bytes : halves[0];
    number->high = format == __KIT_INT64 ? -(number->low >> 63) : 0;
  }
  number->exponent = 0;
  number->negative = (format == __KIT_INT64 || format == __KIT_INT128) && number->high >> 63;
  if (number->negative) negate(number);
}

LOCAL void read_float(struct number *number, int precision, const void *bytes) {
  const stored_u64 *halves = bytes;
  const stored_u32 *quarters = bytes;
  /* The fraction goes at the top of high:low, under one bit for the leading one. */
  u64 high, low = 0;
  unsigned sign_and_exponent, all_ones;
  if (precision == __KIT_FLOAT) {
    sign_and_exponent = quarters[0] >> 23, all_ones = 0xff;
    high = (u64)quarters[0] << 40;
  } else if (precision == __KIT_DOUBLE) {
    sign_and_exponent = halves[0] >> 52, all_ones = 0x7ff;
    high = halves[0] << 11;
  } else if (precision == __KIT_X87) {
    sign_and_exponent = quarters[2] & 0xffff, all_ones = 0x7fff;
    high = halves[0];
  } else {
    sign_and_exponent = halves[!IS_BIG_ENDIAN] >> 48, all_ones = 0x7fff;
    high = halves[!IS_BIG_ENDIAN] << 15 | halves[IS_BIG_ENDIAN] >> 49;
    low = halves[IS_BIG_ENDIAN] << 15;
  }
  unsigned biased = sign_and_exponent & all_ones;
  high &= -1ull >> 1;
  number->negative = sign_and_exponent > all_ones;
  number->exponent = (int)(biased ? biased : 1) - (int)(all_ones >> 1) - 127;
  number->high = high | (u64)(biased != 0) << 63;
  number->low = low;
  normalize(number);
  if (biased == all_ones) number->kind = high || low ? NOT_A_NUMBER : INFINITE;
}

#if __KIT_LONG_DOUBLE == __KIT_DOUBLE_DOUBLE
/* The sum of two doubles. Of a tail beyond 127 bits, only that it is there counts. */
LOCAL void read_double_double(struct number *sum, const char *bytes) {
  struct number tail;
  read_float(sum, __KIT_DOUBLE, bytes);
  read_float(&tail, __KIT_DOUBLE, bytes + 8);
  if (sum->kind != FINITE || tail.kind != FINITE) return;
  shift_right(sum);
  while (tail.exponent < sum->exponent) {
    int lost = tail.low & 1;
    shift_right(&tail);
    tail.low |= lost;
  }
  if (tail.negative != sum->negative) negate(&tail);
  sum->low = tail.low;
  sum->high += tail.high;
  normalize(sum);
}
#endif

LOCAL void read_number(struct number *number, int format, const void *bytes) {
  if (format < __KIT_FLOAT) {
    read_integer(number, format, bytes);
    normalize(number);
#if __KIT_LONG_DOUBLE == __KIT_DOUBLE_DOUBLE
  } else if (format == __KIT_DOUBLE_DOUBLE) {
    read_double_double(number, bytes);
#endif
  } else {
    read_float(number, format, bytes);
  }
}

LOCAL int order_of(const struct number *a, const struct number *b) {
  if (a->kind == NOT_A_NUMBER || b->kind == NOT_A_NUMBER) return __KIT_UNORDERED;
  if (a->kind == ZERO && b->kind == ZERO) return __KIT_EQUAL;
  int is_larger;
  if (a->negative != b->negative) is_larger = 1;
  else if (a->kind != b->kind) is_larger = a->kind > b->kind;
  else if (a->kind == INFINITE) return __KIT_EQUAL;
  else if (a->exponent != b->exponent) is_larger = a->exponent > b->exponent;
  else if (a->high != b->high) is_larger = a->high > b->high;
  else if (a->low != b->low) is_larger = a->low > b->low;
  else return __KIT_EQUAL;
  return is_larger != a->negative ? __KIT_GREATER : __KIT_LESS;
}
