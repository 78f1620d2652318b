#include "children.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../base/files.h"
#include "clerks.h"
#include "clock.h"
#include "command-limits.h"
#include "events.h"
#include "queue.h"
#include "replies.h"
#include "reports.h"
#include "strays.h"
#include "streams.h"

static struct child *children;

#define FOR_EACH_CHILD(one) for (struct child *one = children; one; one = one->next)

static void close_descriptors(struct child *child) {
  close_streams(child);
  close_and_forget(&child->channel);
}

static bool fork_launcher(struct child *child) {
  int streams[STREAM_COUNT] = {-1, -1, -1, -1}, channel[2] = {-1, -1};
  pid_t server = getpid(), pid = -1;
  if (open_streams(child, streams) &&
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0) {
    child->channel = channel[0];
    pid = fork();
  }
  if (pid == 0) {
    FOR_EACH_CHILD (any) close_descriptors(any);
    let_go_of_clerks();
    launch(&child->command, streams, channel[1], server);
  }
  int failure = errno;
  for (int number = 0; number < STREAM_COUNT; number++) close_and_forget(&streams[number]);
  close_and_forget(&channel[1]);
  child->launcher = pid > 0 ? pid : 0;
  errno = failure;
  return pid > 0;
}

void start_child(uint32_t id, struct command command) {
  struct child *child = resize(NULL, sizeof *child);
  *child = (struct child){
      .next = children,
      .id = id,
      .command = command,
      .input = -1,
      .output = {-1, -1},
      .record = -1,
      .channel = -1,
      .deadline = NEVER,
      .held_since = NEVER,
      .next_memory_check = NEVER,
      .stop_waiting_at = NEVER,
  };
  children = child;
  start_limits(child);
  if (!fork_launcher(child)) settle(child, ENDING_NOT_STARTED, strerror(errno), clock_now());
}

void start_queued_children(void) {
  uint32_t id;
  for (struct command command; !is_clock_stopped() && take_from_queue(&id, &command);)
    start_child(id, command);
}

static void reply_ending(uint32_t id, enum ending ending, const char *detail, int64_t duration) {
  struct texts words = WORDS(passing("%d", ending), detail, passing("%lld", (long long)duration));
  reply_words(urgency_of_refilling(), REPLY_ENDED, id, words);
}

void kill_by_request(uint32_t id) {
  if (drop_from_queue(id)) reply_ending(id, ENDING_KILLED, "", 0);
  struct child *child = child_with_id(id);
  if (!child) return;
  settle(child, ENDING_KILLED, "", clock_now());
  kill_child(child);
}

struct child *child_with_id(uint32_t id) {
  FOR_EACH_CHILD (child)
    if (child->id == id) return child;
  return NULL;
}

void pass_to_launcher(struct child *child, struct message request) {
  if (request.kind == REQUEST_PROCEED) release_clock(child);
  write_words(child->channel, request.kind, request.number, words_of(request));
}

static void take_report(struct child *child, struct message news) {
  struct texts words = words_of(news);
  switch ((enum report)news.kind) {
    case REPORT_STARTED:
      child->pid = atoi(words.items[0]);
      reply_words(child->command.is_live ? AT_ONCE : WHEN_HANDY, REPLY_STARTED, child->id, words);
      break;
    case REPORT_NOT_STARTED:
      settle(child, ENDING_NOT_STARTED, words.items[0], clock_now());
      break;
    case REPORT_ASKS:
      hold_clock(child);
      reply_words(AT_ONCE, REPLY_ASKS, child->id, words);
      break;
    case REPORT_NEWS:
      reply_words(AT_ONCE, (enum reply)news.number, child->id, NO_WORDS);
      break;
    case REPORT_EXITED:
      child->has_exited = true;
      child->status = atoi(words.items[0]);
      child->exited_at = clock_at(atoll(words.items[1]));
      child->has_leftovers = atoi(words.items[2]);
      break;
  }
}

static void read_reports(void *subject) {
  struct child *child = subject;
  if (child->channel < 0) return;
  if (!fill_inbox(&child->reports, child->channel)) close_and_forget(&child->channel);
  for (struct message news; take_message(&child->reports, &news);) take_report(child, news);
}

bool is_launcher(pid_t pid) {
  FOR_EACH_CHILD (child)
    if (child->launcher == pid) return true;
  return false;
}

void note_reaped(pid_t pid, int status) {
  FOR_EACH_CHILD (child) {
    if (child->launcher != pid) continue;
    child->launcher = 0;
    while (child->channel >= 0 && poll(&(struct pollfd){child->channel, POLLIN, 0}, 1, 0) > 0)
      read_reports(child);
    /* A launcher exits with 0 only when it has no children left. */
    if (status == 0) return;
    if (!child->has_exited) settle(child, ENDING_LOST, "", clock_now());
    kill_child(child);
    expect_strays();
  }
}

void wait_for_children(void) {
  FOR_EACH_CHILD (child) {
    wait_for(child->channel, POLLIN, read_reports, child);
    wait_for_streams(child);
    wait_for_limits(child);
    /* A command that could not be forked has no event to wait for. */
    wait_until(child->launcher || child->stop_waiting_at != NEVER ? child->stop_waiting_at : 0);
  }
}

static void settle_by_status(struct child *child) {
  bool awaits_leftovers = child->has_leftovers && child->command.waits_for_output;
  if (awaits_leftovers && child->launcher && !is_output_closed(child)) return;
  int64_t ended_at = awaits_leftovers ? clock_now() : child->exited_at;
  /* The server may see the end and the deadline at once, if it was kept from running. */
  if (ended_at <= child->deadline)
    settle(child, ENDING_STATUS, passing("%d", child->status), ended_at);
}

static void send_ending(struct child *child) {
  if (child->is_ending_sent) return;
  drain_streams(child);
  child->is_ending_sent = true;
  reply_ending(child->id, child->ending, child->ending_detail, child->duration);
}

/* Returns true once nothing is left of the command. */
static bool advance(struct child *child) {
  if (child->has_exited && !child->has_ending) settle_by_status(child);
  enforce_limits(child);
  if (!child->has_ending) return false;
  bool is_killed = child->stop_waiting_at != NEVER;
  if (child->has_leftovers && child->launcher && !is_killed) {
    /* kit-rt may want the stack of the leftover that has held the command up. */
    bool is_examined = child->ending == ENDING_TIMED_OUT && child->command.outlives_deadline &&
                       child->command.waits_for_output;
    if (child->ending == ENDING_STATUS && child->command.leaves_processes) send_ending(child);
    else if (!is_examined) kill_child(child);
  }
  bool is_gone = child->launcher == 0 && !(is_killed && are_strays_left());
  if (!is_gone && clock_now() < child->stop_waiting_at) return false;
  send_ending(child);
  if (child->command.leaves_processes) reply_words(AT_ONCE, REPLY_GONE, child->id, NO_WORDS);
  return true;
}

void advance_children(void) {
  for (struct child **link = &children, *child; (child = *link);) {
    if (!advance(child)) {
      link = &child->next;
      continue;
    }
    *link = child->next;
    if (child->command.shared_cores) free_core();
    close_descriptors(child);
    free_command(&child->command);
    free(child->unwritten_input.bytes);
    free(child->reports.bytes.bytes);
    free(child->ending_detail);
    free(child);
  }
}

void kill_children(void) {
  FOR_EACH_CHILD (child) kill_child(child);
}
