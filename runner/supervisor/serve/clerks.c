#include "clerks.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../base/files.h"
#include "events.h"
#include "queue.h"
#include "unpack.h"

struct clerk {
  pid_t pid;
  int socket;
  struct buffer requests;
  struct inbox replies;
};

enum { UNPACKER, REMOVER, CLERK_COUNT };

static struct clerk clerks[CLERK_COUNT] = {{.socket = -1}, {.socket = -1}};

static _Noreturn void work_as_clerk(int socket) {
  struct inbox requests = {0};
  while (fill_inbox(&requests, socket))
    for (struct message request; take_message(&requests, &request); release_passing()) {
      struct texts words = words_of(request);
      if (request.kind == REQUEST_REMOVE) remove_tree(words.items[0]);
      else
        write_words(socket, REPLY_UNPACKED, request.number, unpack(words.items[0], words.items[1]));
    }
  _exit(EXIT_SUCCESS);
}

void start_clerks(void) {
  for (struct clerk *clerk = clerks; clerk < clerks + CLERK_COUNT; clerk++) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) die("socketpair");
    clerk->socket = ends[0];
    clerk->pid = fork();
    if (clerk->pid < 0) die("fork");
    if (clerk->pid == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      let_go_of_clerks();
      work_as_clerk(ends[1]);
    }
    close(ends[1]);
    fcntl(clerk->socket, F_SETFL, O_NONBLOCK);
  }
}

static void send_to_clerk(void *subject) {
  struct clerk *clerk = subject;
  flush_to(clerk->socket, &clerk->requests);
}

void hand_to_clerk(struct message request) {
  struct clerk *clerk = &clerks[request.kind == REQUEST_REMOVE ? REMOVER : UNPACKER];
  add_message(&clerk->requests, request);
}

static void hear_from_clerk(void *subject) {
  struct clerk *clerk = subject;
  if (!fill_inbox(&clerk->replies, clerk->socket)) {
    errno = ESRCH;
    die("a clerk");
  }
  for (struct message reply; take_message(&clerk->replies, &reply);)
    reply_message(urgency_of_refilling(), reply);
}

void wait_for_clerks(void) {
  for (struct clerk *clerk = clerks; clerk < clerks + CLERK_COUNT; clerk++) {
    wait_for(clerk->socket, POLLIN, hear_from_clerk, clerk);
    send_to_clerk(clerk);
    if (clerk->requests.size > 0) wait_for(clerk->socket, POLLOUT, send_to_clerk, clerk);
  }
}

bool is_clerk(pid_t pid) { return pid == clerks[UNPACKER].pid || pid == clerks[REMOVER].pid; }

void let_go_of_clerks(void) {
  for (int which = 0; which < CLERK_COUNT; which++) close_and_forget(&clerks[which].socket);
}
