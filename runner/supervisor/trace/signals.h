#pragma once

#include <sys/types.h>

/* Looks at a signal that is about to reach a thread, and gives the one to deliver. */
int on_signal(pid_t tid, int signal, pid_t command_pid);
