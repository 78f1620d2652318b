/* The stack is aligned at every call, whatever the caller has put on it. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
#include "../support/probe.h"

#if defined __arm__ || defined __s390x__ || defined MIPS_O32
#define ALIGNMENT 8
#else
#define ALIGNMENT 16
#endif

#ifdef POWERPC_32
static int misalignment(void) { return at_entry.sp % ALIGNMENT; }
#else
static int misalignment(void) { return stack_arguments() % ALIGNMENT; }
#endif

static NOINLINE void nine_arguments(void) {
  CALL(int, int, int, int, int, int, int, int, int)(1, 2, 3, 4, 5, 6, 7, 8, 9);
}

static NOINLINE void ten_arguments(void) {
  CALL(int, int, int, int, int, int, int, int, int, int)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
}

static NOINLINE void below_array(int size) {
  u8 array[size];
  CALL(u8 *)(array);
}

int test_main(void) {
  nine_arguments();
  /* with an odd number of arguments */
  KIT_CHECK_EQ(1, misalignment(), 0);
  ten_arguments();
  /* with an even number */
  KIT_CHECK_EQ(2, misalignment(), 0);
  for (int size = 1; size <= 32; size++) {
    below_array(OPAQUE(size));
    /* below a variable-length array of any size */
    KIT_CHECK_EQ(3, misalignment(), 0);
  }
  return KIT_PASS;
}
