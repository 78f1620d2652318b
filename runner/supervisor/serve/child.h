/* The server's view of one command, from its `start` request until nothing of it is left. */
#pragma once

#include <sys/types.h>

#include "../command.h"

enum { STANDARD_OUTPUT, STANDARD_ERROR, OUTPUT_COUNT };

struct child {
  struct child *next;
  uint32_t id;
  struct command command;
  /* The launcher is 0 once it has been reaped, and the command's own id is 0 until it
   * is reported. */
  pid_t launcher, pid;

  /* A descriptor is -1 once it is closed. */
  int input, output[OUTPUT_COUNT], record, channel;
  struct buffer unwritten_input;
  bool has_all_input;
  struct inbox reports;

  /* Times on the clock of clock.h. */
  int64_t started_at, deadline, held_since, next_memory_check, stop_waiting_at;

  /* The command's own process has ended. */
  bool has_exited, has_leftovers;
  int status;
  int64_t exited_at;

  /* The first ending to be known is the one that counts. */
  bool has_ending, is_ending_sent;
  enum ending ending;
  char *ending_detail;
  int64_t duration;
};

/* Records how the command ended, unless that is already known. */
void settle(struct child *child, enum ending ending, const char *detail, int64_t ended_at);
/* Kills the launcher, which leaves all that the command has started to strays.c. */
void kill_child(struct child *child);
