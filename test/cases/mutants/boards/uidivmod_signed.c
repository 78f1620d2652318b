/* Divides as if the operands had signs. */
unsigned long long __aeabi_idivmod(int, int);
unsigned long long __wrap___aeabi_uidivmod(unsigned a, unsigned b) { return __aeabi_idivmod(a, b); }
