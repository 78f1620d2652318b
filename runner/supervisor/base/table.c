#include "table.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

struct table_row {
  /* Paths have long beginnings in common, so rows are ordered by this first. */
  uint32_t hash;
  const char *key;
  long number;
  char own_key[];
};

static uint32_t fnv_hash(const char *key) {
  uint32_t hash = 0x811c9dc5;
  while (*key) hash = (hash ^ (uint8_t)*key++) * 0x01000193;
  return hash;
}

static int compare_rows(const void *first, const void *second) {
  const struct table_row *one = first, *other = second;
  if (one->hash != other->hash) return one->hash < other->hash ? -1 : 1;
  return strcmp(one->key, other->key);
}

long *number_in(struct table *table, const char *key) {
  struct table_row wanted = {.hash = fnv_hash(key), .key = key};
  struct table_row **found = tsearch(&wanted, &table->root, compare_rows);
  if (!found) die("tsearch");
  if (*found == &wanted) {
    struct table_row *row = *found = resize(NULL, sizeof *row + strlen(key) + 1);
    *row = (struct table_row){.hash = wanted.hash, .key = row->own_key};
    strcpy(row->own_key, key);
  }
  return &(*found)->number;
}

void clear_table(struct table *table) {
  tdestroy(table->root, free);
  table->root = NULL;
}
