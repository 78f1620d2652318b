#pragma once

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Ends the process, saying what failed and what errno holds. */
_Noreturn void die(const char *what);
/* Like realloc and strdup, but they never fail. */
void *resize(void *memory, size_t size);
char *copy_of(const char *text);

struct buffer {
  char *bytes;
  size_t size, room;
};

/* A NUL always follows the bytes, so a buffer can be read as text. */
void append(struct buffer *buffer, const void *bytes, size_t size);
void drop_start(struct buffer *buffer, size_t size);

/* A list that does not own its texts. NULL follows the last one, as in argv. */
struct texts {
  const char **items;
  size_t count;
};

void add_text(struct texts *list, const char *text);
void add_texts(struct texts *list, struct texts more);
struct texts texts_from(struct texts list, size_t first);
bool has_text(struct texts list, const char *text);
/* Splits bytes in which a NUL ends each word. */
struct texts split_words(const char *bytes, size_t size);

#define FOR_EACH(text, list) \
  for (const char **text##_at = (list).items, *text; text##_at && (text = *text##_at); text##_at++)

/* These results last until `release_passing`, which a loop calls after each event. */
__attribute__((format(printf, 1, 2))) char *passing(const char *format, ...);
void *passing_memory(void *allocated);
void release_passing(void);

bool is_same(const char *one, const char *other);
bool starts_with(const char *text, const char *start);
bool ends_with(const char *text, const char *end);
/* Whether the text has at least one character, and only those given. */
bool consists_of(const char *text, const char *characters);

#define DIGITS "0123456789"
