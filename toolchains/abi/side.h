/* What each compiler's half of a `kit-rt abi` program starts with.
 *
 * The calling convention is the thing in doubt. So the halves share only arrays of scalars, and
 * functions that take and return nothing. */
#include <float.h>
#include <stdarg.h>
#include <stddef.h>

typedef void (*abi_function)(void);

/* The function that the next caller calls. */
extern abi_function volatile abi_callee;

/* abi_mismatch prints these and ends the program. */
extern int abi_field, abi_size;
extern const unsigned char *abi_expected, *abi_actual;
void abi_mismatch(void);

#ifdef __GNUC__
#define HELPER static __attribute__((noinline, unused))
#else
#define HELPER static
#endif

/* Comparing bytes needs none of the compiler's helper routines, which some tuples lack. */
HELPER void see_bytes(int field, const void *actual, const void *expected, int size) {
  const volatile unsigned char *got = actual, *sent = expected;
  for (int i = 0; i < size; i++) {
    if (got[i] == sent[i]) continue;
    abi_field = field;
    abi_size = size;
    abi_expected = expected;
    abi_actual = actual;
    abi_mismatch();
  }
}

/* Widening the value shows a callee that counts on an extension that the caller did not make. */
HELPER void see_integer(int field, unsigned long long actual, unsigned long long expected) {
  see_bytes(field, &actual, &expected, sizeof actual);
}

HELPER void see_float(int field, float actual, float expected) {
  see_bytes(field, &actual, &expected, sizeof actual);
}

HELPER void see_double(int field, double actual, double expected) {
  see_bytes(field, &actual, &expected, sizeof actual);
}

/* An x87 number has ten bytes, and then padding. */
HELPER void see_long_double(int field, long double actual, long double expected) {
  see_bytes(field, &actual, &expected, LDBL_MANT_DIG == 64 ? 10 : sizeof actual);
}
