/* Takes each command from its start to its end. */
#pragma once

#include "child.h"

void start_child(uint32_t id, struct command command);
void start_queued_children(void);
/* Ends a command that is running, or that waits in the queue. */
void kill_by_request(uint32_t id);
/* Gives NULL if nothing is left of the command. */
struct child *child_with_id(uint32_t id);
void pass_to_launcher(struct child *child, struct message request);

bool is_launcher(pid_t pid);
/* Takes note of a process that has been reaped, whether or not it is a launcher. */
void note_reaped(pid_t pid, int status);

void wait_for_children(void);
/* Acts on what the last events have shown, and forgets the commands that are gone. */
void advance_children(void);
void kill_children(void);
