/* Built and run to learn whether a compiler, a linker and an emulator work together. */
static volatile int half = 21;

int test_main(void) { return half * 2; }
