/* Reads and rewrites the arguments of the selected tracee's execve or execveat. */
#pragma once

#include <stdint.h>

#include "../base/text.h"

/* A `passing` copy of a list in the tracee, and where each text is there. */
struct remote_texts {
  struct texts texts;
  uint64_t *addresses;
};

struct exec_call {
  bool is_execveat;
  /* The path is NULL if it cannot be read, in which case the call fails. */
  int folder;
  const char *path;
  struct remote_texts arguments;
};

struct exec_call read_exec_call(bool is_execveat);
struct remote_texts variables_of(const struct exec_call *call);

/* Makes the call run `words`, and after them perhaps its own arguments but the first. A variable
 * whose address has been set to 0 is left out. Returns false on failure. */
bool rewrite_exec_call(const struct exec_call *call, struct texts words, bool keeps_arguments,
                       struct remote_texts env);
