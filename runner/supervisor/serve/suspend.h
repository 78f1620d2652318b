/* Commands have process groups of their own, so the terminal's Ctrl-Z does not reach them. kit-rt
 * passes it on to the server as SIGTSTP, and sends SIGCONT when it goes on. */
#pragma once

void suspend_commands(void);
void resume_commands(void);
