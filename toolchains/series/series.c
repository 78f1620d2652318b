/* Runs the programs that its arguments name, one after another, each in a fork of this qemu. That
 * costs a third as much as a new qemu. runner/platforms/linux/series.ts reads what it prints. */
#include "../runtime/src/base.h"
#include "../runtime/src/system.c"
#include "../runtime/src/image.c"
#include <series.h>

#include "files.c"
#include "load.c"

/* The kinds of message, as series.ts lists them. One of the last three ends each program's. */
enum { SAYS_STDOUT, SAYS_STDERR, SAYS_RECORD, SAYS_MICROSECONDS, EXITED, KILLED, REFUSED };

/* A program's descriptors, and above them this one's own. */
enum { STDOUT = 1, STDERR, RECORD, REPORTS = 20, READ_END_OF = REPORTS };

enum { MOST_OUTPUT = 4 << 20, HEADER_SIZE = 9, MOST_ARGUMENT_BYTES = 1 << 17 };
enum { POLLIN = 1, CLOCK_MONOTONIC = 1, PR_SET_DUMPABLE = 4 };
enum { P_PID = 1, WEXITED = 4, CLD_EXITED = 1 };
/* Where `si_status` and `si_code` lie among the ints of a `siginfo_t`. */
#define STATUS_AT (WORD_BITS == 64 ? 6 : 5)
#ifndef SIGNAL_CODE_AT
#define SIGNAL_CODE_AT 2
#endif

#ifndef SIGCHLD
#define SIGCHLD 17
#endif
#ifndef FORK
#define FORK() SYSTEM_CALL(SYS_CLONE, SIGCHLD)
#endif

static struct message {
  char header[HEADER_SIZE], body[MOST_OUTPUT];
} messages[SAYS_RECORD + 1];

static void say(struct message *message, int kind, unsigned number, unsigned size) {
  message->header[0] = kind;
  for (int at = 0; at < 4; at++) {
    message->header[4 - at] = number >> 8 * at;
    message->header[8 - at] = size >> 8 * at;
  }
  require(write_all(REPORTS, message->header, HEADER_SIZE + size));
}

static void say_number(int kind, unsigned number) { say(messages, kind, number, 0); }

/* Only the difference of two readings has a meaning. */
static unsigned microseconds(void) {
  static long long time[2];
  require(SYSTEM_CALL(SYS_CLOCK_GETTIME, CLOCK_MONOTONIC, time));
  return (unsigned)time[0] * 1000000 + (unsigned)time[1] / 1000;
}

static void open_streams(void) {
  for (int stream = STDOUT; stream <= STDERR; stream++) {
    int ends[2];
    require(SYSTEM_CALL(SYS_PIPE2, ends, 0));
    move_descriptor(ends[0], READ_END_OF + stream);
    move_descriptor(ends[1], stream);
  }
  move_descriptor(require(SYSTEM_CALL(SYS_MEMFD_CREATE, "kit-rt-status", 0)), RECORD);
}

/* Reads both streams to their ends. A program that prints too much ends the series. */
static void relay_output(void) {
  static struct {
    int descriptor;
    short wanted, happened;
  } pipes[2];
  unsigned sizes[2];
  for (int at = 0; at < 2; at++) {
    close_descriptor(STDOUT + at);
    pipes[at].descriptor = READ_END_OF + STDOUT + at;
    pipes[at].wanted = POLLIN;
    sizes[at] = 0;
  }
  while (pipes[0].descriptor >= 0 || pipes[1].descriptor >= 0) {
    require(SYSTEM_CALL(SYS_PPOLL, pipes, 2));
    for (int at = 0; at < 2; at++) {
      if (!pipes[at].happened) continue;
      if (read_more(pipes[at].descriptor, messages[at].body, MOST_OUTPUT, &sizes[at])) continue;
      close_descriptor(pipes[at].descriptor);
      pipes[at].descriptor = -1;
    }
  }
  for (int at = 0; at < 2; at++)
    if (sizes[at] > 0) say(&messages[at], SAYS_STDOUT + at, 0, sizes[at]);
}

static void run(const char *path) {
  struct loaded program;
  unsigned started = microseconds();
  /* The parent does all that it can, since qemu would translate a fork's code anew each time. */
  if (!load(path, &program)) return say_number(REFUSED, 0);
  open_streams();
  long pid = require(FORK());
  if (pid == 0) {
    for (int own = REPORTS; own <= READ_END_OF + STDERR; own++) close_descriptor(own);
    __kit_enter(program.stack, program.entry);
  }
  relay_output();
  static int info[32];
  require(SYSTEM_CALL(SYS_WAITID, P_PID, pid, info, WEXITED));
  unsigned duration = microseconds() - started;
  struct message *record = &messages[SAYS_RECORD];
  long size = require(SYSTEM_CALL(SYS_PREAD, RECORD, record->body, MOST_OUTPUT));
  require(size < MOST_OUTPUT ? 0 : -1);
  say(record, SAYS_RECORD, 0, size);
  close_descriptor(RECORD);
  unload(&program);
  say_number(SAYS_MICROSECONDS, duration);
  say_number(info[SIGNAL_CODE_AT] == CLD_EXITED ? EXITED : KILLED, info[STATUS_AT]);
}

static const char *word_after(const char *text) {
  while (*text) text++;
  return text + 1;
}

int test_main(void) {
  static char arguments[MOST_ARGUMENT_BYTES];
  const char *end = arguments + read_file("/proc/self/cmdline", arguments, sizeof arguments);
  read_auxiliary_vector();
  move_descriptor(STDOUT, REPORTS);
  close_descriptor(STDERR);
  /* A fork that reaches outside is killed, which must not wake the system's crash reporter. */
  SYSTEM_CALL(SYS_PRCTL, PR_SET_DUMPABLE, 0);
  for (const char *path = word_after(arguments); path < end; path = word_after(path)) run(path);
  return KIT_PASS;
}
