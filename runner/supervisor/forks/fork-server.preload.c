/* This library makes a tool a fork server. It is not part of the supervisor's own program. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fork-request.h"

enum { LISTENER, CHILD_SIGNALS, FIRST_RELAY, MOST_POLLED = 512 };

static struct pollfd polled[MOST_POLLED];
static pid_t workers[MOST_POLLED];
static nfds_t polled_count = FIRST_RELAY;

/* A relay that gets no answer runs the tool itself. */
static void require(bool holds) {
  if (!holds) _exit(EXIT_FAILURE);
}

static void report_ends(void) {
  struct signalfd_siginfo signal;
  require(read(polled[CHILD_SIGNALS].fd, &signal, sizeof signal) > 0);
  int status;
  for (pid_t worker; (worker = waitpid(-1, &status, WNOHANG)) > 0;)
    for (nfds_t at = FIRST_RELAY; at < polled_count; at++) {
      if (workers[at] != worker) continue;
      int relay = polled[at].fd < 0 ? ~polled[at].fd : polled[at].fd;
      send(relay, &status, sizeof status, MSG_NOSIGNAL);
      close(relay);
      polled[at] = polled[--polled_count];
      workers[at] = workers[polled_count];
    }
}

/* Returns only in a worker, with the socket of its relay. */
static int serve_relays(void) {
  sigset_t child, before;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child, &before);
  polled[LISTENER] = (struct pollfd){LISTENER_FILENO, POLLIN, 0};
  polled[CHILD_SIGNALS] = (struct pollfd){signalfd(-1, &child, 0), POLLIN, 0};
  require(polled[CHILD_SIGNALS].fd >= 0);
  for (;;) {
    if (poll(polled, polled_count, -1) < 0) continue;
    for (nfds_t at = FIRST_RELAY; at < polled_count; at++) {
      if (!polled[at].revents) continue;
      /* The relay has been killed. poll passes over a negative descriptor. */
      kill(workers[at], SIGTERM);
      polled[at].fd = ~polled[at].fd;
    }
    if (polled[CHILD_SIGNALS].revents) report_ends();
    int relay = polled[LISTENER].revents ? accept(LISTENER_FILENO, NULL, NULL) : -1;
    pid_t worker = relay >= 0 && polled_count < MOST_POLLED ? fork() : -1;
    if (worker == 0) {
      for (nfds_t at = 0; at < polled_count; at++)
        close(polled[at].fd < 0 ? ~polled[at].fd : polled[at].fd);
      sigprocmask(SIG_SETMASK, &before, NULL);
      return relay;
    }
    if (worker > 0) {
      workers[polled_count] = worker;
      polled[polled_count++] = (struct pollfd){relay, POLLRDHUP, 0};
    } else if (relay >= 0) close(relay);
  }
}

static int moved_up(int descriptor) {
  int copy = fcntl(descriptor, F_DUPFD, PASSED_BELOW);
  require(copy >= 0);
  close(descriptor);
  return copy;
}

static struct fork_request take_descriptors(int relay) {
  struct fork_request request;
  int given[1 + MOST_PASSED];
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof given)];
  struct msghdr header = {.msg_iov = &(struct iovec){&request, sizeof request},
                          .msg_iovlen = 1,
                          .msg_control = control,
                          .msg_controllen = sizeof control};
  require(recvmsg(relay, &header, MSG_WAITALL) == sizeof request &&
          !(header.msg_flags & MSG_CTRUNC));
  memcpy(given, CMSG_DATA((struct cmsghdr *)control), (1 + request.passed_count) * sizeof *given);
  require(fchdir(given[0]) == 0);
  close(given[0]);
  int *passed = given + 1;
  for (uint32_t at = 0; at < request.passed_count; at++) passed[at] = moved_up(passed[at]);
  for (int own = STDIN_FILENO; own <= STDERR_FILENO; own++) close(own);
  for (uint32_t at = 0; at < request.passed_count; at++) {
    require(dup2(passed[at], request.numbers[at]) >= 0);
    close(passed[at]);
  }
  return request;
}

/* Gives the arguments. As on a new program's stack, a null and then the variables follow them. */
static char **take_words(int relay, struct fork_request request) {
  char *word = malloc(request.words_size);
  char **list = calloc(request.argument_count + request.variable_count + 2, sizeof *list);
  require(word && list);
  for (uint32_t size = 0; size < request.words_size;) {
    ssize_t more = read(relay, word + size, request.words_size - size);
    require(more > 0);
    size += (uint32_t)more;
  }
  for (uint32_t at = 0; at < request.argument_count + request.variable_count; at++) {
    list[at + (at >= request.argument_count)] = word;
    word += strlen(word) + 1;
  }
  return list;
}

static void show_tracer(int relay) {
  struct ucred peer;
  require(getsockopt(relay, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0);
  char sign[sizeof WORKER_SIGN + sizeof "2147483647"];
  snprintf(sign, sizeof sign, WORKER_SIGN "%d", peer.pid);
  require(access(sign, F_OK) != 0);
}

typedef int main_function(int count, char **arguments, char **variables);

static main_function *tools_main;

static int serving_main(int count, char **arguments, char **variables) {
  (void)count, (void)arguments, (void)variables;
  close(LIBRARY_FILENO);
  int relay = moved_up(serve_relays());
  struct fork_request request = take_descriptors(relay);
  char **words = take_words(relay, request);
  environ = words + request.argument_count + 1;
  program_invocation_name = words[0];
  program_invocation_short_name = basename(words[0]);
  show_tracer(relay);
  require(send(relay, &(char){WORKER_HAS_JOB}, 1, MSG_NOSIGNAL) == 1);
  close(relay);
  return tools_main((int)request.argument_count, words, environ);
}

/* The C library's start calls the tool's constructors, and then the main that it is given. */
typedef int start_function(main_function *main, int count, char **arguments, void *init, void *fini,
                           void *loader_fini, void *stack_end);
start_function __libc_start_main;

int __libc_start_main(main_function *main, int count, char **arguments, void *init, void *fini,
                      void *loader_fini, void *stack_end) {
  start_function *start = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
  require(start);
  tools_main = main;
  return start(serving_main, count, arguments, init, fini, loader_fini, stack_end);
}
