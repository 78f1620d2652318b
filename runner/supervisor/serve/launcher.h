/* Each command has a launcher as its parent. It adopts the command's orphans, so that they can be
 * told from those of other commands, and it is all that a test hits if it kills its parent. */
#pragma once

#include <sys/types.h>

#include "../command.h"

/* What a launcher tells the server. Each is a message. */
enum report {
  /* Word: the process id. */
  REPORT_STARTED,
  /* Word: the reason. */
  REPORT_NOT_STARTED,
  /* The words are those of REPLY_ASKS. The server answers with the `proceed` request. */
  REPORT_ASKS,
  /* Words: the status, the system's time, and 1 if the command has left processes running. */
  REPORT_EXITED,
};

enum { RECORD_FILENO = 3, STREAM_COUNT = 4 };

/* Runs in a fork of the server. `streams` become the command's first descriptors; -1 is /dev/null. */
_Noreturn void launch(struct command *command, const int streams[STREAM_COUNT], int channel,
                      pid_t server);
