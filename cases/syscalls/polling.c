/* ppoll and epoll report what is ready. The event of epoll is packed on x86-64 alone. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { IN = 1, OUT = 4, HUNG_UP = 0x10, INVALID = 0x20, EPOLL_CTL_ADD = 1 };

struct polled {
  int file;
  short wanted, found;
};

struct event {
  u32 kinds;
  u64 data;
}
#ifdef __x86_64__
__attribute__((packed))
#endif
;

int test_main(void) {
  struct pipe pipe = open_pipe(0);
  struct timespec no_time = {0, 0};
  struct polled files[] = {{pipe.reader, IN, -1}, {pipe.writer, OUT, 0}, {-1, IN, -1}, {99, IN, 0}};
  /* the ready ones are counted */
  KIT_CHECK_EQ(1, SYS(ppoll, files, 4, &no_time, NULL, 0), 2);
  /* each answer is written */
  KIT_CHECK(2, files[0].found == 0 && files[1].found == OUT);
  /* for a negative and a closed one too */
  KIT_CHECK(3, files[2].found == 0 && files[3].found == INVALID);

  int poller = SYS(epoll_create1, O_CLOEXEC);
  struct event events[3] = {{IN, 0x1122334455667788}, {OUT, 0x99aabbccddeeff00}};
  SYS(epoll_ctl, poller, EPOLL_CTL_ADD, pipe.reader, &events[0]);
  SYS(epoll_ctl, poller, EPOLL_CTL_ADD, open_pipe(0).writer, &events[1]);
  SYS(close, pipe.writer);
  events[0] = events[1] = events[2];
  /* both files are ready */
  KIT_CHECK_EQ(4, SYS(epoll_pwait, poller, events, 3, 0, NULL), 2);
  int hung = events[1].kinds == HUNG_UP;
  /* each in its own way */
  KIT_CHECK(5, events[hung].kinds == HUNG_UP && events[!hung].kinds == OUT);
  /* and each gives back all 64 bits of its data */
  KIT_CHECK(6, events[hung].data == 0x1122334455667788 && events[!hung].data == 0x99aabbccddeeff00);
  return KIT_PASS;
}
