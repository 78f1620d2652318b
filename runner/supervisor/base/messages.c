#include "messages.h"

#include <arpa/inet.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "files.h"

struct __attribute__((packed)) message_header {
  uint8_t kind;
  uint32_t number, size;
};

static void add_header(struct buffer *messages, int kind, uint32_t number, size_t size) {
  struct message_header header = {(uint8_t)kind, htonl(number), htonl((uint32_t)size)};
  append(messages, &header, sizeof header);
}

void add_message(struct buffer *messages, struct message message) {
  add_header(messages, message.kind, message.number, message.size);
  append(messages, message.bytes, message.size);
}

void add_words(struct buffer *messages, int kind, uint32_t number, struct texts words) {
  size_t size = 0;
  FOR_EACH (word, words) size += strlen(word) + 1;
  add_header(messages, kind, number, size);
  FOR_EACH (word, words) append(messages, word, strlen(word) + 1);
}

bool write_words(int descriptor, int kind, uint32_t number, struct texts words) {
  struct buffer message = {0};
  add_words(&message, kind, number, words);
  return write_all(descriptor, passing_memory(message.bytes), message.size);
}

struct texts words_of(struct message message) {
  struct texts words = split_words(message.bytes, message.size);
  passing_memory(words.items);
  return words;
}

bool fill_inbox(struct inbox *inbox, int descriptor) {
  drop_start(&inbox->bytes, inbox->taken);
  inbox->taken = 0;
  char chunk[1 << 14];
  ssize_t size = read(descriptor, chunk, sizeof chunk);
  if (size > 0) append(&inbox->bytes, chunk, (size_t)size);
  return size > 0 || (size < 0 && (errno == EAGAIN || errno == EINTR));
}

bool take_message(struct inbox *inbox, struct message *message) {
  struct message_header header;
  size_t left = inbox->bytes.size - inbox->taken;
  if (left < sizeof header) return false;
  const char *start = inbox->bytes.bytes + inbox->taken;
  memcpy(&header, start, sizeof header);
  size_t size = ntohl(header.size);
  if (left - sizeof header < size) return false;
  *message = (struct message){header.kind, ntohl(header.number), start + sizeof header, size};
  inbox->taken += sizeof header + size;
  return true;
}

void flush_to(int descriptor, struct buffer *waiting) {
  if (waiting->size == 0) return;
  ssize_t written = write(descriptor, waiting->bytes, waiting->size);
  if (written >= 0) drop_start(waiting, (size_t)written);
  else if (errno != EAGAIN && errno != EINTR) drop_start(waiting, waiting->size);
}
