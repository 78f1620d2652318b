/* Each command has a launcher as its parent. It adopts the command's orphans, so that they can be
 * told from those of other commands, and it is all that a test hits if it kills its parent. */
#pragma once

#include <sys/types.h>

#include "../command.h"

enum { RECORD_FILENO = 3, STREAM_COUNT = 4 };

/* Runs in a fork of the server. `streams` become the command's first descriptors.
 * Standard input may be -1 for /dev/null, and the record -1 for none. */
_Noreturn void launch(struct command *command, const int streams[STREAM_COUNT], int channel,
                      pid_t server);
