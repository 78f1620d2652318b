/* The low words are multiplied in 32 bits. */
unsigned long long __wrap___aeabi_lmul(unsigned long long a, unsigned long long b) {
  unsigned a_low = a, b_low = b, cross = a_low * (unsigned)(b >> 32) + b_low * (unsigned)(a >> 32);
  return (unsigned long long)cross << 32 | a_low * b_low;
}
