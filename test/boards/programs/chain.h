/* Each program faults in `leaf`, two calls below its entry point, on the line marked HERE. */
#define NOINLINE __attribute__((noinline))

static NOINLINE int leaf(void);
static NOINLINE int middle(void) { return leaf() + 1; }
int test_main(void) { return middle() + 1; }
