/* A signalfd gives blocked signals as records, in the program's own numbers and byte order. */
// kit[boards]: skip needs Linux
#include "../support/signals.h"

struct signal_record {
  u32 number;
  s32 error, code;
  u32 pid, rest[28];
};

int test_main(void) {
  struct sigset wanted = set_of(SIGUSR2, SIGRT);
  struct signal_record records[3];
  change_mask(SIG_BLOCK, SIGUSR2, SIGRT);
  int reader = SYS(signalfd4, -1, &wanted, SET_SIZE, O_NONBLOCK);
  /* nothing waits at first */
  KIT_CHECK_EQ(1, SYS(read, reader, records, sizeof records), -EAGAIN);
  send(SIGRT), send(SIGUSR2);
  /* one read takes both */
  KIT_CHECK_EQ(2, SYS(read, reader, records, sizeof records), 2 * sizeof *records);
  /* the lower number first */
  KIT_CHECK(3, records[0].number == SIGUSR2 && records[1].number == SIGRT);
  /* with the sender */
  KIT_CHECK(4, records[1].code == SI_TKILL && (int)records[1].pid == SYS(getpid));
  /* and they no longer wait */
  KIT_CHECK(5, !is_pending(SIGUSR2) && !is_pending(SIGRT));
  return KIT_PASS;
}
