#include "relay.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "../command.h"
#include "fork-request.h"

enum relay_word { RELAY_SOCKET, RELAY_LIBRARY, RELAY_TOOL, RELAY_ARGUMENTS };

/* Returns false if the descriptors are too many to pass on. */
static bool list_descriptors(struct fork_request *request) {
  struct ids open = own_descriptors();
  for (size_t at = 0; at < open.count; at++) {
    if (at >= MOST_PASSED || open.items[at] >= PASSED_BELOW) return false;
    request->numbers[request->passed_count++] = open.items[at];
  }
  return true;
}

static _Noreturn void become_server(char **words, int listener,
                                    const struct fork_request *request) {
  /* Whoever reads the relay's output waits until every copy of it is closed. */
  int kept[] = {open("/dev/null", O_RDWR | O_CLOEXEC), listener,
                open(words[RELAY_LIBRARY], O_RDONLY | O_CLOEXEC)};
  for (size_t at = 0; at < COUNT_OF(kept); at++)
    kept[at] = fcntl(kept[at], F_DUPFD_CLOEXEC, PASSED_BELOW);
  for (uint32_t at = 0; at < request->passed_count; at++) close(request->numbers[at]);
  for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++) dup2(kept[0], number);
  dup2(kept[1], LISTENER_FILENO);
  dup2(kept[2], LIBRARY_FILENO);
  /* A signal to the group of this one step must not end the server of all the others. */
  setpgid(0, 0);
  setenv("LD_PRELOAD", passing("/proc/self/fd/%d", LIBRARY_FILENO), true);
  /* A static tool ignores the library, and then does no harm with this argument. */
  execl(words[RELAY_TOOL], words[RELAY_ARGUMENTS], "--version", NULL);
  _exit(STATUS_NOT_STARTED);
}

/* Gives a socket that leads to the server, or -1. */
static int reach_server(char **words, const struct fork_request *request) {
  struct sockaddr_un place = {.sun_family = AF_UNIX};
  snprintf(place.sun_path, sizeof place.sun_path, "%s", words[RELAY_SOCKET]);
  struct sockaddr *address = (struct sockaddr *)&place;
  if (*words[RELAY_LIBRARY]) {
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool listens = bind(listener, address, sizeof place) == 0 && listen(listener, SOMAXCONN) == 0;
    if (listens && fork() == 0) become_server(words, listener, request);
    close_and_forget(&listener);
  }
  int server = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (connect(server, address, sizeof place) != 0) close_and_forget(&server);
  return server;
}

static uint32_t add_list(struct buffer *bytes, char **list) {
  uint32_t count = 0;
  for (; list[count]; count++) append(bytes, list[count], strlen(list[count]) + 1);
  return count;
}

/* Returns true once a worker has taken the job. */
static bool hand_over(int server, struct fork_request request, char **arguments) {
  struct buffer words = {0};
  request.argument_count = add_list(&words, arguments);
  request.variable_count = add_list(&words, environ);
  request.words_size = (uint32_t)words.size;
  passing_memory(words.bytes);

  int given[1 + MOST_PASSED] = {open("/proc/self/cwd", O_PATH | O_CLOEXEC)};
  size_t size = (1 + request.passed_count) * sizeof *given;
  memcpy(given + 1, request.numbers, size - sizeof *given);
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof given)] = {0};
  struct msghdr header = {.msg_iov = &(struct iovec){&request, sizeof request},
                          .msg_iovlen = 1,
                          .msg_control = control,
                          .msg_controllen = CMSG_SPACE(size)};
  struct cmsghdr *rights = (struct cmsghdr *)control;
  *rights = (struct cmsghdr){
      .cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(rights), given, size);
  char taken;
  return sendmsg(server, &header, MSG_NOSIGNAL) == sizeof request &&
         send(server, words.bytes, words.size, MSG_NOSIGNAL) == (ssize_t)words.size &&
         recv(server, &taken, 1, 0) == 1 && taken == WORKER_HAS_JOB;
}

void relay(char **words) {
  struct fork_request request = {0};
  int server = list_descriptors(&request) ? reach_server(words, &request) : -1;
  if (server < 0 || !hand_over(server, request, words + RELAY_ARGUMENTS)) {
    close_and_forget(&server);
    execv(words[RELAY_TOOL], words + RELAY_ARGUMENTS);
    die(words[RELAY_TOOL]);
  }
  int status;
  if (recv(server, &status, sizeof status, MSG_WAITALL) != sizeof status) raise(SIGKILL);
  if (WIFSIGNALED(status)) {
    limit_core(0, 0);
    raise(WTERMSIG(status));
    raise(SIGKILL);
  }
  _exit(WEXITSTATUS(status));
}
