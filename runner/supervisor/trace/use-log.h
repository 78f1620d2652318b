/* Writes the log of uses. These do nothing unless the command `logsUses` or `logsChanges`. */
#pragma once

#include <sys/types.h>

#include "../base/text.h"
#include "use.h"

/* Returns false if the log cannot be written. */
bool start_use_log(void);
void note_first_process(pid_t command_pid);
void note_new_thread(pid_t tid, pid_t creator);
void note_thread_end(pid_t tid, int status);
/* Looks and reads may wait for a later entry. Once the command has ended, none may. */
void stop_delaying_uses(void);
void flush_uses(void);

/* A hidden task's uses are not logged as its own, but for each task that one of its processes
 * joins. */
long add_hidden_task(void);
void move_to_task(pid_t pid, long task);

/* These are for the selected tracee. */
void join_task_of(pid_t other, long hidden_task);
/* Whether it is a child of the command that has yet to start a program. */
bool is_about_to_begin_task(void);
void log_task_command(struct texts words);
void log_use(enum use use, const char *subject);
