/* A function that keeps its own frame and its own name at every optimization level. */
#define FRAME __attribute__((noinline, used))

static volatile int sink;
static int *volatile nowhere;

/* After a call, this keeps it from becoming a jump. */
#define STAY() (sink = sink + 1)
#define FAULT() (*nowhere = 1)
