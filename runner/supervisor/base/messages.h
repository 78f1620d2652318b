/* A message is a byte for its kind, a number and a size of four big-endian bytes each, and that
 * many bytes. Where those are words, a NUL ends each. */
#pragma once

#include <stdint.h>

#include "text.h"

struct message {
  int kind;
  uint32_t number;
  const char *bytes;
  size_t size;
};

#define WORDS(...) \
  ((struct texts){(const char *[]){__VA_ARGS__, NULL}, COUNT_OF(((const char *[]){__VA_ARGS__}))})
#define NO_WORDS ((struct texts){0})

void add_message(struct buffer *messages, struct message message);
void add_words(struct buffer *messages, int kind, uint32_t number, struct texts words);
bool write_words(int descriptor, int kind, uint32_t number, struct texts words);
/* The list is `passing`, and points into the message. */
struct texts words_of(struct message message);

/* The messages that arrive on a descriptor. */
struct inbox {
  struct buffer bytes;
  size_t taken;
};

/* Reads once. Returns false at the end of the stream. */
bool fill_inbox(struct inbox *inbox, int descriptor);
/* The message lasts until the inbox is filled again. Returns false if no whole message is left. */
bool take_message(struct inbox *inbox, struct message *message);

/* Writes as much as the descriptor takes without blocking. If its reader is gone, drops it all. */
void flush_to(int descriptor, struct buffer *waiting);
