/* The system calls that reach files or other processes. */
#pragma once

#include "../base/text.h"
#include "call-numbers.h"
#include "use.h"

enum call_kind {
  /* `paths` says what it does. */
  CALL_LOOKS,
  CALL_CHANGES,
  /* Its flags say what it does. They follow its path, or are in a structure there. */
  CALL_OPENS,
  CALL_OPENS_BY_STRUCTURE,
  /* `argument` holds a socket address, or a message that has one. */
  CALL_CONNECTS,
  CALL_SENDS_MESSAGE,
  CALL_BINDS,
  /* `argument` holds the signal. */
  CALL_SIGNALS,
  CALL_LOCKS,
  /* It acts on something that all processes share, and that is not a file. */
  CALL_USES_SYSTEM,
};

/* The two indexes are those of the arguments with the folder's descriptor and the path. */
struct path_use {
  enum use use;
  int folder_index, path_index;
};

enum { MOST_PATH_USES = 3 };

struct call {
  int number;
  const char *name;
  enum call_kind kind;
  /* For a look, this is where its flags are, if it has any. */
  int argument;
  struct path_use paths[MOST_PATH_USES];
};

extern const struct call CALLS[];
extern const size_t CALL_COUNT;

/* Gives NULL for a call that is not in the table. */
const struct call *call_numbered(long number);
