#include "table.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

struct table_row {
  const char *key;
  long number;
  char own_key[];
};

static int compare_rows(const void *one, const void *other) {
  return strcmp(((const struct table_row *)one)->key, ((const struct table_row *)other)->key);
}

long *number_in(struct table *table, const char *key) {
  struct table_row wanted = {.key = key};
  struct table_row **found = tsearch(&wanted, &table->root, compare_rows);
  if (!found) die("tsearch");
  if (*found == &wanted) {
    struct table_row *row = *found = resize(NULL, sizeof *row + strlen(key) + 1);
    *row = (struct table_row){.key = row->own_key};
    strcpy(row->own_key, key);
  }
  return &(*found)->number;
}

void clear_table(struct table *table) {
  tdestroy(table->root, free);
  table->root = NULL;
}
