/* What the code that clang instruments for --coverage needs, with no runtime of clang's. */

/* The linker gathers the counters of one program or library between these. */
extern HIDDEN u64 __start___llvm_prf_cnts[], __stop___llvm_prf_cnts[];
#define FIRST_COUNTER __start___llvm_prf_cnts
#define COUNTER_BYTES ((word)__stop___llvm_prf_cnts - (word)__start___llvm_prf_cnts)

/* With this, the section is there even if nothing else is instrumented. */
__attribute__((used, retain, section("__llvm_prf_cnts"))) static u64 spare_counter;

/* Where there is no Linux, instrumented code refers to these. */
WEAK HIDDEN int __llvm_profile_runtime;
WEAK HIDDEN void __llvm_profile_register_function(void) {}
WEAK HIDDEN void __llvm_profile_register_names_function(void) {}

LOCAL void add_atomically(u64 *sum, u64 amount) {
#if WORD_BITS == 64
  __atomic_fetch_add(sum, amount, __ATOMIC_RELAXED);
#else
  u32 *halves = (u32 *)sum, low = amount, high = amount >> 32;
  if (__atomic_add_fetch(halves + IS_BIG_ENDIAN, low, __ATOMIC_RELAXED) < low) high++;
  if (high) __atomic_fetch_add(halves + !IS_BIG_ENDIAN, high, __ATOMIC_RELAXED);
#endif
}

#ifdef KIT_WRAPS_WIDE_ADD
u64 __real___atomic_fetch_add_8(u64 *sum, u64 amount, int order);

/* The usual helper takes a lock, for which a signal handler or a fork could wait for ever. */
WEAK HIDDEN u64 __wrap___atomic_fetch_add_8(u64 *sum, u64 amount, int order) {
  if ((word)sum - (word)FIRST_COUNTER >= COUNTER_BYTES)
    return __real___atomic_fetch_add_8(sum, amount, order);
  add_atomically(sum, amount);
  return 0;
}
#endif
