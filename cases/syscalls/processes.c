/* A forked child has a copy of private memory, and shares the rest and the open files. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

static volatile int own = 1;

int test_main(void) {
  volatile int *shared = (int *)map_blocks(1, MAP_SHARED, -1, 0);
  struct pipe gate = open_pipe(0);
  struct siginfo info = {0};
  int child = fork_process();
  if (child == 0) {
    char byte;
    SYS(close, gate.writer);
    SYS(read, gate.reader, &byte, 1);
    shared[0] = SYS(getpid), shared[1] = own;
    own = 3;
    SYS(exit_group, 0x1a5);
  }
  own = 2;
  /* the child has not ended yet */
  KIT_CHECK(1, wait_for(child, &info, WNOHANG) == 0 && info.pid == 0);
  SYS(close, gate.writer);
  /* a wait names it when it has */
  KIT_CHECK(2, wait_for(child, &info, 0) == 0 && info.pid == child);
  /* with the low byte of its status */
  KIT_CHECK(3, info.code == CLD_EXITED && info.status == 0xa5);
  /* its store to shared memory shows */
  KIT_CHECK_EQ(4, shared[0], child);
  /* neither saw the other's private stores */
  KIT_CHECK(5, shared[1] == 1 && own == 2);
  /* it can be waited for only once */
  KIT_CHECK_EQ(6, wait_for(child, &info, 0), -ECHILD);
  return KIT_PASS;
}
