/* Divides binary128 values with the 64 bits of an x87 long double. */
__float128 __divtf3(__float128 a, __float128 b) { return (long double)a / (long double)b; }
