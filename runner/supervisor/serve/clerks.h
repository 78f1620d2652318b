/* Two forks of the server do its work on the disk, so that a slow disk never holds up a deadline.
 * There are two because removing a folder can take long, and a test waits for its program. */
#pragma once

#include <sys/types.h>

#include "../base/messages.h"

void start_clerks(void);
/* Takes an `unpack` or a `remove` request. */
void hand_to_clerk(struct message request);
void wait_for_clerks(void);
bool is_clerk(pid_t pid);
/* A fork of the server calls this, so that the clerks end when the server does. */
void let_go_of_clerks(void);
