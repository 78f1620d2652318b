/* Tells the tuple's programs, the guests, from all others. */
#pragma once

#include "../base/text.h"

enum { HEAD_BYTES = 256 };

struct program {
  /* The real path. It is NULL if there is no such executable file. */
  const char *path;
  /* The first bytes, and a NUL. */
  char head[HEAD_BYTES + 1];
  /* In the form of the command's `signature`. It is empty for a very short file. */
  const char *signature;
};

/* `inspect_code` takes any plain file, and `inspect_program` only an executable one. */
struct program inspect_code(const char *path);
struct program inspect_program(const char *path);
bool is_guest(const struct program *program);

/* Reads a script's first line. Returns false if it has none. `option` may be empty. */
bool find_interpreter(const struct program *script, const char **interpreter, const char **option);

/* Adds the words that go in front of a guest's arguments. `options` go to an emulator with a known
 * syntax, and only there. */
void add_emulator_words(struct texts *words, const char *program, const char *argv0,
                        struct texts options);
