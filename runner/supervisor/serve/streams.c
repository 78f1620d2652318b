#include "streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../base/files.h"
#include "command-limits.h"
#include "events.h"
#include "replies.h"

enum {
  CHUNK_BYTES = 1 << 16,
  /* With --coverage, a program's counters follow its status. */
  MOST_RECORD_BYTES = 1 << 26,
  /* So many chunks empty the largest pipe. A process that could not be killed may write
   * for ever. */
  MOST_LAST_CHUNKS = 32,
};

enum { READ_END, WRITE_END };

static bool open_pipe(int our_end, int *ours, int *theirs) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  *ours = ends[our_end];
  *theirs = ends[!our_end];
  return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0;
}

static bool share(int descriptor, int *copy) {
  return (*copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)) >= 0;
}

bool open_streams(struct child *child, int theirs[STREAM_COUNT]) {
  const struct command *command = &child->command;
  if (command->takes_input && !open_pipe(WRITE_END, &child->input, &theirs[STDIN_FILENO]))
    return false;
  if (command->keeps_record) {
    child->record = memfd_create("kit-rt-status", MFD_CLOEXEC);
    if (child->record < 0 || !share(child->record, &theirs[RECORD_FILENO])) return false;
  }
  if (!open_pipe(READ_END, &child->output[STANDARD_OUTPUT], &theirs[STDOUT_FILENO])) return false;
  if (command->joins_output) return share(theirs[STDOUT_FILENO], &theirs[STDERR_FILENO]);
  return open_pipe(READ_END, &child->output[STANDARD_ERROR], &theirs[STDERR_FILENO]);
}

void close_streams(struct child *child) {
  close_and_forget(&child->input);
  close_and_forget(&child->record);
  for (int which = 0; which < OUTPUT_COUNT; which++) close_and_forget(&child->output[which]);
}

static char stream_chunk[CHUNK_BYTES];

/* Returns false if there was nothing to read. */
static bool relay_output(struct child *child, int which) {
  if (child->output[which] < 0) return false;
  ssize_t size = read(child->output[which], stream_chunk, sizeof stream_chunk);
  if (size == 0 || (size < 0 && errno != EAGAIN)) close_and_forget(&child->output[which]);
  if (size <= 0) return false;
  if (child->is_ending_sent) return true;
  bool is_standard = which == STANDARD_OUTPUT;
  if (is_standard && child->command.limits_silence) set_deadline(child);
  struct message message = {is_standard ? REPLY_STDOUT : REPLY_STDERR, child->id, stream_chunk,
                            (size_t)size};
  reply_message(child->command.is_live ? AT_ONCE : WHEN_HANDY, message);
  return true;
}

static void relay_stdout(void *child) { relay_output(child, STANDARD_OUTPUT); }
static void relay_stderr(void *child) { relay_output(child, STANDARD_ERROR); }

static void feed(void *subject) {
  struct child *child = subject;
  flush_to(child->input, &child->unwritten_input);
  if (child->has_all_input && child->unwritten_input.size == 0) close_and_forget(&child->input);
}

void add_input(struct child *child, const char *bytes, size_t size) {
  append(&child->unwritten_input, bytes, size);
  feed(child);
}

void end_input(struct child *child) {
  child->has_all_input = true;
  feed(child);
}

void wait_for_streams(struct child *child) {
  if (child->unwritten_input.size > 0) wait_for(child->input, POLLOUT, feed, child);
  if (are_replies_piling_up()) return;
  wait_for(child->output[STANDARD_OUTPUT], POLLIN, relay_stdout, child);
  wait_for(child->output[STANDARD_ERROR], POLLIN, relay_stderr, child);
}

bool is_output_closed(const struct child *child) {
  return child->output[STANDARD_OUTPUT] < 0 &&
         (child->output[STANDARD_ERROR] < 0 || child->command.leaves_processes);
}

void drain_streams(struct child *child) {
  for (int which = 0; which < OUTPUT_COUNT; which++)
    for (int count = 0; count < MOST_LAST_CHUNKS && relay_output(child, which);) count++;
  for (off_t at = 0; child->record >= 0 && at < MOST_RECORD_BYTES; at += CHUNK_BYTES) {
    ssize_t size = pread(child->record, stream_chunk, CHUNK_BYTES, at);
    if (size > 0)
      reply_message(WHEN_HANDY,
                    (struct message){REPLY_RECORD, child->id, stream_chunk, (size_t)size});
    if (size < CHUNK_BYTES) break;
  }
}
