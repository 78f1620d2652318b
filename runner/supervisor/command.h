#pragma once

#include "base/messages.h"
#include "protocol.h"

/* An absent text is NULL. */
typedef const char *text_field;
typedef struct texts texts_field;
typedef long long number_field;
typedef bool flag_field;

struct command {
#define DECLARE_FIELD(type, member, name) type##_field member;
  COMMAND_FIELDS(DECLARE_FIELD)
  /* Holds the texts of all the fields. */
  char *bytes;
};

/* Reads a `start` request. */
struct command read_command(struct message request);
void free_command(struct command *command);

/* A shell gives these statuses for a command that it cannot run, and one that it cannot find. */
enum { STATUS_REFUSED = 126, STATUS_NOT_STARTED = 127 };

/* Replaces this process with the command, found on the PATH of the command's own environment. It
 * returns only on failure. A child of vfork may call it. */
void exec_command(const struct command *command);
