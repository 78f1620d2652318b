/* Only the low half of the second operand counts. */
unsigned long __wrap___mulsi3(unsigned long a, unsigned long b) {
  unsigned long sum = 0;
  for (unsigned bits = b; bits; bits >>= 1, a += a)
    if (bits & 1) sum += a;
  return sum;
}
