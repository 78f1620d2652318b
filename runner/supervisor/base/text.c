#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STATUS_BROKEN = 125 };

void die(const char *what) {
  fprintf(stderr, "%s: %s\n", what, strerror(errno));
  _exit(STATUS_BROKEN);
}

void *resize(void *memory, size_t size) {
  void *resized = realloc(memory, size);
  if (!resized) die("realloc");
  return resized;
}

char *copy_of(const char *text) { return strcpy(resize(NULL, strlen(text) + 1), text); }

void append(struct buffer *buffer, const void *bytes, size_t size) {
  if (buffer->size + size >= buffer->room) {
    buffer->room = 2 * (buffer->size + size + 1);
    buffer->bytes = resize(buffer->bytes, buffer->room);
  }
  if (size > 0) memcpy(buffer->bytes + buffer->size, bytes, size);
  buffer->size += size;
  buffer->bytes[buffer->size] = '\0';
}

void drop_start(struct buffer *buffer, size_t size) {
  if (size == 0) return;
  buffer->size -= size;
  memmove(buffer->bytes, buffer->bytes + size, buffer->size + 1);
}

void add_text(struct texts *list, const char *text) {
  /* The room doubles whenever the count reaches a power of two. */
  bool is_full = (list->count & (list->count - 1)) == 0;
  if (is_full) list->items = resize(list->items, 2 * (list->count + 1) * sizeof *list->items);
  list->items[list->count++] = text;
  list->items[list->count] = NULL;
}

void add_texts(struct texts *list, struct texts more) {
  FOR_EACH (text, more) add_text(list, text);
}

struct texts texts_from(struct texts list, size_t first) {
  if (first >= list.count) return (struct texts){0};
  return (struct texts){list.items + first, list.count - first};
}

bool has_text(struct texts list, const char *text) {
  FOR_EACH (item, list)
    if (is_same(item, text)) return true;
  return false;
}

struct texts split_words(const char *bytes, size_t size) {
  struct texts words = {0};
  for (const char *end; size > 0 && (end = memchr(bytes, '\0', size)); bytes = end + 1) {
    add_text(&words, bytes);
    size -= (size_t)(end + 1 - bytes);
  }
  return words;
}

static struct buffer passing_pointers;

void *passing_memory(void *allocated) {
  append(&passing_pointers, &allocated, sizeof allocated);
  return allocated;
}

char *passing(const char *format, ...) {
  char *text;
  va_list values;
  va_start(values, format);
  if (vasprintf(&text, format, values) < 0) die("vasprintf");
  va_end(values);
  return passing_memory(text);
}

void release_passing(void) {
  for (size_t at = 0; at < passing_pointers.size; at += sizeof(void *)) {
    void *allocated;
    memcpy(&allocated, passing_pointers.bytes + at, sizeof allocated);
    free(allocated);
  }
  passing_pointers.size = 0;
}

bool is_same(const char *one, const char *other) { return strcmp(one, other) == 0; }

bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end) {
  return strlen(text) >= strlen(end) && is_same(text + strlen(text) - strlen(end), end);
}

bool consists_of(const char *text, const char *characters) {
  return *text && !text[strspn(text, characters)];
}
