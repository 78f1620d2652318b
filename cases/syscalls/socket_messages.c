/* A message between two local sockets keeps its bounds, and can carry a descriptor. */
// kit[boards]: skip needs Linux
#include "../support/linux.h"

enum { AF_UNIX = 1, SOCK_DGRAM = OR_ON_MIPS(2, 1), SOL_SOCKET = MIPS_OR_SPARC(1, 0xffff, 0xffff) };
enum { SCM_RIGHTS = 1, MSG_TRUNC = 0x20 };

struct control {
  size_t size;
  int level, type, file;
};

struct message {
  void *name;
  int name_size;
  struct iovec *pieces;
  size_t piece_count;
  struct control *control;
  size_t control_size;
  int flags;
};

int test_main(void) {
  int ends[2];
  /* a connected pair */
  KIT_CHECK_EQ(1, SYS(socketpair, AF_UNIX, SOCK_DGRAM | O_NONBLOCK, 0, ends), 0);
  struct pipe pipe = open_pipe(O_NONBLOCK);
  size_t size = offsetof(struct control, file) + sizeof(int);
  struct control sent = {size, SOL_SOCKET, SCM_RIGHTS, pipe.writer}, received = {0};
  struct iovec piece = {"hello", 5};
  struct message message = {NULL, 0, &piece, 1, &sent, sizeof sent, 0};
  /* a message with a descriptor is sent */
  KIT_CHECK_EQ(2, SYS(sendmsg, ends[0], &message, 0), 5);

  char text[4] = "";
  piece = (struct iovec){text, 3};
  message.control = &received;
  /* a part of it is received */
  KIT_CHECK(3, SYS(recvmsg, ends[1], &message, 0) == 3 && text[2] == 'l');
  /* which the flags say */
  KIT_CHECK_EQ(4, message.flags, MSG_TRUNC);
  /* the header of the descriptor is in this architecture's form */
  KIT_CHECK(5, received.size == size && received.level == SOL_SOCKET && received.type == SCM_RIGHTS);
  SYS(write, received.file, "x", 1);
  /* the descriptor works */
  KIT_CHECK(6, SYS(read, pipe.reader, text, 1) == 1 && text[0] == 'x');
  /* the rest of the message is gone */
  KIT_CHECK_EQ(7, SYS(read, ends[1], text, 1), -EAGAIN);
  return KIT_PASS;
}
