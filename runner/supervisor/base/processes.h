#pragma once

#include <sys/types.h>

#include "text.h"

/* Gives the `passing` text of a status file, or NULL if the process is gone. */
const char *status_of(pid_t pid);
/* Reads a field of that text, such as "PPid". A missing one is 0. */
unsigned long long status_number(const char *status, const char *field);
bool status_has_signal(const char *status, const char *field, int signal);

struct ids {
  int *items;
  size_t count;
};

/* These lists are `passing`. A process comes after its parent. */
struct ids children_of(pid_t parent);
struct ids descendants_of(pid_t ancestor);

/* This process's open descriptors. */
struct ids own_descriptors(void);

void signal_descendants(pid_t ancestor, int signal);
/* Sets a process's limit on the size of a core, as far as its hard limit allows. */
void limit_core(pid_t pid, long long bytes);
/* Runs one of the system's tools, such as cp, and says whether it succeeded. */
bool run_tool(struct texts words);
