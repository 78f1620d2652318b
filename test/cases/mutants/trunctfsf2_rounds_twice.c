/* Narrows a binary128 value to a float by way of double. */
float __trunctfsf2(__float128 value) {
  volatile double narrowed = value;
  return narrowed;
}
