/* Forgets the reciprocal that a negative exponent needs. */
double __powidf2(double base, int exponent) {
  double power = 1;
  for (; exponent; exponent /= 2, base *= base)
    if (exponent % 2) power *= base;
  return power;
}
