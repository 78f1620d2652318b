/* Divides complex numbers by the textbook formula, whose squares can overflow. */
_Complex double __divdc3(double a, double b, double c, double d) {
  double norm = c * c + d * d;
  return __builtin_complex((a * c + b * d) / norm, (b * c - a * d) / norm);
}
