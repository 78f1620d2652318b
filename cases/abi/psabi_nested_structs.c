/* How far each psABI looks into a struct for its floating members. */
// kit: sources ../support/probe.S
// kit: tags psabi
// kit[cortex-m0,avr]: skip probe.S has no port to this processor
// kit[rv32-bare]: skip needs floating-point registers
#include "../support/probe.h"

static struct in_struct {
  struct {
    double x;
  } inner;
} in_struct = {{0.1}};
static struct in_array {
  double x[1];
} in_array = {{0.2}};
static struct with_field {
  float x;
  s32 n : 32;
} with_field = {0.3f, 0x11223344};

static NOINLINE void pass_in_struct(void) { CALL(struct in_struct)(in_struct); }
static NOINLINE void pass_in_array(void) { CALL(struct in_array)(in_array); }
static NOINLINE void pass_with_field(void) { CALL(struct with_field)(with_field); }

int test_main(void) {
  pass_in_struct();
#if defined __i386__ || defined __mips__ || defined ARM_SOFT || defined POWERPC_32
  /* a double in an inner struct is passed as words, under n64 too */
  KIT_CHECK(1, AS_BYTES(0, in_struct));
#else
  /* a double in an inner struct is found */
  KIT_CHECK(2, IN_FPR(0, in_struct.inner.x));
#endif
  pass_in_array();
#if defined __i386__ || defined __mips__ || defined __s390x__ || defined ARM_SOFT || \
    defined POWERPC_32 || defined __sparc__
  /* a double in an array is passed as words */
  KIT_CHECK(3, AS_BYTES(0, in_array));
#else
  /* a double in an array is found */
  KIT_CHECK(4, IN_FPR(0, in_array.x[0]));
#endif
  pass_with_field();
#ifdef RISCV_RULES
  /* a bit-field is the integer of a pair that is taken apart */
  KIT_CHECK(5, float_in(at_entry.fpr[0]) == with_field.x && (s32)argument_word(0) == with_field.n);
#elif defined __sparc__
  /* each takes its half of the register of its own kind */
  KIT_CHECK(7, float_in(at_entry.fpr[0] >> 32) == with_field.x &&
                   (s32)argument_word(0) == with_field.n);
#else
  /* a bit-field makes the struct an integer */
  KIT_CHECK(6, AS_BYTES(0, with_field));
#endif
  return KIT_PASS;
}
