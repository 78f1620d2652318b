/* Logs the code that a command runs, and puts each guest under the emulator. It does for one tree
 * of processes what binfmt_misc does for a whole system, without root. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Notes where the command's own output leads. Call it before this process lets go of that. */
void note_command_output(void);

/* These act on the selected tracee, which is about to call execve or execveat, or to map code. */
void on_exec(bool is_execveat);
void on_mapping_of_code(void);

bool is_running_guest(pid_t pid);
void on_process_end(pid_t pid, int status);
