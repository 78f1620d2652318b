/* Multiplies long doubles with the precision of a double. */
long double __multf3(long double a, long double b) { return (double)a * (double)b; }
