/* Narrows a double to a half by way of float. */
_Float16 __truncdfhf2(double value) {
  volatile float narrowed = value;
  return narrowed;
}
