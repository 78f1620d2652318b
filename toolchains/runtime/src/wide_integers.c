/* Helper routines for integers of two words, on tuples that have no libgcc. None uses an operation
 * that the compiler would turn into a call. */

LOCAL uwide shift_wide_left(uwide value, int count) {
  word high = HIGH(value), low = value;
  if (count >= WORD_BITS) return JOIN(low << (count - WORD_BITS), 0);
  return JOIN(high << count | low >> 1 >> (WORD_BITS - 1 - count), low << count);
}

LOCAL uwide shift_wide_right(uwide value, int count) {
  word high = HIGH(value), low = value;
  if (count >= WORD_BITS) return high >> (count - WORD_BITS);
  return JOIN(high >> count, low >> count | high << 1 << (WORD_BITS - 1 - count));
}

WEAK uwide WIDE_NAME(ashl, 3)(uwide value, int count) { return shift_wide_left(value, count); }
WEAK uwide WIDE_NAME(lshr, 3)(uwide value, int count) { return shift_wide_right(value, count); }
WEAK wide WIDE_NAME(ashr, 3)(wide value, int count) {
  return value < 0 ? ~shift_wide_right(~value, count) : shift_wide_right(value, count);
}

WEAK uwide WIDE_NAME(udivmod, 4)(uwide dividend, uwide divisor, uwide *remainder) {
  uwide quotient = 0;
  if (divisor == 0) raise(8 /* SIGFPE */), __builtin_trap();
  if (HIGH(dividend | divisor) == 0) {
    quotient = (word)dividend / (word)divisor;
    dividend = (word)dividend % (word)divisor;
  } else {
    int steps = 1;
    for (; divisor <= dividend >> 1; steps++) divisor <<= 1;
    for (; steps > 0; steps--, divisor >>= 1) {
      quotient <<= 1;
      if (dividend >= divisor) dividend -= divisor, quotient |= 1;
    }
  }
  if (remainder) *remainder = dividend;
  return quotient;
}

WEAK uwide WIDE_NAME(udiv, 3)(uwide a, uwide b) { return WIDE_NAME(udivmod, 4)(a, b, 0); }

WEAK uwide WIDE_NAME(umod, 3)(uwide a, uwide b) {
  uwide remainder;
  WIDE_NAME(udivmod, 4)(a, b, &remainder);
  return remainder;
}

WEAK wide WIDE_NAME(divmod, 4)(wide a, wide b, wide *remainder) {
  uwide rest, quotient = WIDE_NAME(udivmod, 4)(MAGNITUDE(a), MAGNITUDE(b), &rest);
  if (remainder) *remainder = a < 0 ? -rest : rest;
  return (a < 0) != (b < 0) ? -quotient : quotient;
}

WEAK wide WIDE_NAME(div, 3)(wide a, wide b) { return WIDE_NAME(divmod, 4)(a, b, 0); }

WEAK wide WIDE_NAME(mod, 3)(wide a, wide b) {
  wide remainder;
  WIDE_NAME(divmod, 4)(a, b, &remainder);
  return remainder;
}

/* Every tuple has an instruction for the high half of a product, so this one is not a call. */
WEAK uwide WIDE_NAME(mul, 3)(uwide a, uwide b) { return a * b; }
