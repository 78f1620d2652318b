/* Has a fault for each sanitizer. A toolchain that lets it through would check nothing. */
static volatile int largest = __INT_MAX__, past_the_end = 4;

static int run(void) {
#ifdef PROBE_ADDRESS
  static char bytes[4];
  char *volatile start = bytes;
  return start[past_the_end];
#else
  return largest + past_the_end;
#endif
}

#ifdef PROBE_HOSTED
int main(void) { return run(); }
#else
int test_main(void) { return run(); }
#endif
