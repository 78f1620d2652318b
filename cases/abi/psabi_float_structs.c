/* Which structs of floating members travel in floating-point registers. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
#include "../support/probe.h"

static struct one {
  double x;
} one = {0.1};
static struct two {
  double x, y;
} two = {0.2, 0.3};
static struct three {
  double x[3];
} three = {{0.4, 0.6, 0.7}};
static struct floats {
  float x, y;
} floats = {0.8f, 0.9f};

static NOINLINE void pass_one(void) { CALL(struct one)(one); }
static NOINLINE void pass_two(void) { CALL(struct two)(two); }
static NOINLINE void pass_three(void) { CALL(struct three)(three); }
static NOINLINE void pass_floats(void) { CALL(struct floats)(floats); }

int test_main(void) {
  pass_one();
#if defined POWERPC_32
  /* every struct is passed by reference */
  KIT_CHECK(13, BY_REFERENCE(0, one));
#elif defined __i386__ || defined MIPS_O32 || defined ARM_SOFT
  /* a lone double in a struct is just memory */
  KIT_CHECK(1, IN_WORDS(0, one));
#else
  /* a lone double in a struct is passed as a double */
  KIT_CHECK(2, IN_FPR(0, one.x));
#endif

  pass_two();
#if defined __i386__ || defined MIPS_O32 || defined ARM_SOFT
  /* so are two */
  KIT_CHECK(3, IN_WORDS(0, two));
#elif defined __s390x__ || defined POWERPC_32
  /* two are passed by reference */
  KIT_CHECK(4, BY_REFERENCE(0, two));
#else
  /* two take a register each */
  KIT_CHECK(5, IN_FPR(0, two.x) && IN_FPR(1, two.y));
#endif

  pass_three();
#if defined ARM_VFP || defined __aarch64__ || defined __powerpc64__
  /* an array of three is a homogeneous aggregate */
  KIT_CHECK(6, IN_FPR(0, three.x[0]) && IN_FPR(1, three.x[1]) && IN_FPR(2, three.x[2]));
#elif defined __s390x__ || defined RISCV_RULES || defined POWERPC_32 || defined __sparc__
  /* three are passed by reference */
  KIT_CHECK(7, BY_REFERENCE(0, three));
#elif defined __x86_64__
  /* three go on the stack */
  KIT_CHECK(8, IN_WORDS(GPRS, three));
#else
  /* an array is just memory, under n64 too */
  KIT_CHECK(9, IN_WORDS(0, three));
#endif

  pass_floats();
#if defined POWERPC_32
  /* so are two floats */
  KIT_CHECK(14, BY_REFERENCE(0, floats));
#elif defined __sparc__
  /* two floats share 64 bits, in the order of memory */
  KIT_CHECK_MEM(15, at_entry.fpr, &floats, sizeof floats);
#elif defined __x86_64__ || defined ARM_VFP
  /* two floats share 64 bits */
  KIT_CHECK(10,
            float_in(at_entry.fpr[0]) == floats.x && float_in(at_entry.fpr[0] >> 32) == floats.y);
#elif defined __aarch64__ || defined __powerpc64__ || defined RISCV_RULES
  /* two floats take a register each */
  KIT_CHECK(11, float_in(at_entry.fpr[0]) == floats.x && float_in(at_entry.fpr[1]) == floats.y);
#else
  /* two floats are passed as an integer of their size */
  KIT_CHECK(12, IN_WORDS(0, floats));
#endif
  return KIT_PASS;
}
