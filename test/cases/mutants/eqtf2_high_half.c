/* Compares only the high halves of two binary128 values. */
long __eqtf2(__float128 a, __float128 b) {
  union {
    __float128 value;
    unsigned long halves[2];
  } x = {a}, y = {b};
  return x.halves[1] != y.halves[1];
}

long __netf2(__float128 a, __float128 b) { return __eqtf2(a, b); }
