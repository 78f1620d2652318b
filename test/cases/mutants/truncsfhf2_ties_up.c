/* Rounds a tie away from zero, since it first sets the last bit of the float. */
_Float16 __truncdfhf2(double value);

_Float16 __truncsfhf2(float value) {
  union {
    float value;
    unsigned bits;
  } nudged = {value};
  if (__builtin_isfinite(value)) nudged.bits |= 1;
  return __truncdfhf2(nudged.value);
}
