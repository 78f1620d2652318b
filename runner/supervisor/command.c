#include "command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void read_text(text_field *field, const char *value) { *field = value; }
static void read_texts(texts_field *field, const char *value) { add_text(field, value); }
static void read_number(number_field *field, const char *value) { *field = atoll(value); }
static void read_flag(flag_field *field, const char *value) { *field = is_same(value, "true"); }

static void read_field(struct command *command, const char *word) {
#define READ_FIELD(type, member, name)                 \
  if (starts_with(word, name "=")) {                   \
    read_##type(&command->member, word + sizeof name); \
    return;                                            \
  }
  COMMAND_FIELDS(READ_FIELD)
  errno = EPROTO;
  die(word);
}

struct command read_command(struct message request) {
  struct command command = {.bytes = resize(NULL, request.size + 1)};
  request.bytes = memcpy(command.bytes, request.bytes, request.size);
  struct texts words = words_of(request);
  FOR_EACH (word, words) read_field(&command, word);
  return command;
}

void free_command(struct command *command) {
#define FREE_text(field)
#define FREE_number(field)
#define FREE_flag(field)
#define FREE_texts(field) free(field.items);
#define FREE_FIELD(type, member, name) FREE_##type(command->member)
  COMMAND_FIELDS(FREE_FIELD)
  free(command->bytes);
}

void exec_command(const struct command *command) {
  static char *no_variables[] = {NULL};
  environ = command->env.items ? (char **)command->env.items : no_variables;
  errno = ENOENT;
  if (command->words.count > 0) execvp(command->words.items[0], (char **)command->words.items);
}
