/* Converts an unsigned integer as if it were signed. */
__float128 __floatunditf(unsigned long value) { return (long)value; }
