/* Widens a half by moving its fields, which is right only for normal numbers. */
float __extendhfsf2(_Float16 value) {
  union {
    _Float16 value;
    unsigned short bits;
  } half = {value};
  union {
    unsigned bits;
    float value;
  } single = {(half.bits & 0x8000u) << 16 | ((half.bits & 0x7fff) + ((127 - 15) << 10)) << 13};
  return single.value;
}
