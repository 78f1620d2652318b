/* Conversions between integers of two words and float or double, on tuples without libgcc. */

LOCAL int bit_length(uwide value) {
  int length = 0;
  for (; value; value >>= 1) length++;
  return length;
}

/* The bits of the nearest float or double, ties to even. Rounding up to 2^128 gives infinity. */
LOCAL u64 nearest_float(uwide value, int precision, int bias) {
  if (value == 0) return 0;
  int length = bit_length(value);
  uwide aligned = shift_wide_left(value, 2 * WORD_BITS - length);
  u64 kept = shift_wide_right(aligned, 2 * WORD_BITS - precision);
  uwide dropped = shift_wide_left(aligned, precision), half = JOIN(1ul << (WORD_BITS - 1), 0);
  if (dropped > half || (dropped == half && kept & 1)) kept++;
  /* The leading one of `kept` adds one to the exponent, and two if the rounding carried. */
  return shift_wide_left(bias + length - 2, precision - 1) + kept;
}

WEAK double WIDE_NAME(floatun, df)(uwide value) {
  union {
    u64 bits;
    double number;
  } result;
  result.bits = nearest_float(value, __KIT_DOUBLE, 1023);
  return result.number;
}

WEAK float WIDE_NAME(floatun, sf)(uwide value) {
  union {
    unsigned bits;
    float number;
  } result;
  result.bits = nearest_float(value, __KIT_FLOAT, 127);
  return result.number;
}

WEAK double WIDE_NAME(float, df)(wide value) {
  double magnitude = WIDE_NAME(floatun, df)(MAGNITUDE(value));
  return value < 0 ? -magnitude : magnitude;
}

WEAK float WIDE_NAME(float, sf)(wide value) {
  float magnitude = WIDE_NAME(floatun, sf)(MAGNITUDE(value));
  return value < 0 ? -magnitude : magnitude;
}

/* Towards zero. C leaves a value out of range undefined; here it gives all ones. */
LOCAL uwide truncate_to_wide(double value) {
  struct number number;
  read_float(&number, __KIT_DOUBLE, &value);
  int length = number.exponent + 128;
  if (number.kind == ZERO || length <= 0) return 0;
  if (length > 2 * WORD_BITS) return -1;
  uwide aligned = (uwide)number.high << (2 * WORD_BITS - 64);
  uwide magnitude = shift_wide_right(aligned, 2 * WORD_BITS - length);
  return number.negative ? -magnitude : magnitude;
}

WEAK wide WIDE_NAME(fixdf, )(double value) { return truncate_to_wide(value); }
WEAK wide WIDE_NAME(fixsf, )(float value) { return truncate_to_wide(value); }
WEAK uwide WIDE_NAME(fixunsdf, )(double value) { return truncate_to_wide(value); }
WEAK uwide WIDE_NAME(fixunssf, )(float value) { return truncate_to_wide(value); }
