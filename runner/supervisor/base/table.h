#pragma once

/* Maps texts to numbers. A table of zeros is empty. */
struct table {
  void *root;
};

/* Gives the place of the key's number, which starts as 0. */
long *number_in(struct table *table, const char *key);
void clear_table(struct table *table);
