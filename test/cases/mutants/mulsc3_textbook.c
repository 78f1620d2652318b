/* Multiplies complex floats by the formula alone, which turns an infinity into NaNs. */
_Complex float __mulsc3(float a, float b, float c, float d) {
  return __builtin_complex(a * c - b * d, a * d + b * c);
}
