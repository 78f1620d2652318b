/* A flexible array member uses the storage that follows its struct (C11 6.7.2.1). */
#include "../support/iso.h"

struct list {
  char count;
  int items[];
};

static union {
  struct list list;
  unsigned char room[sizeof(struct list) + 5 * sizeof(int)];
} storage;

int test_main(void) {
  struct list *list = hide_pointer(&storage);
  list->count = 5;
  for (int i = 0; i < list->count; i++) list->items[i] = -i;
  /* elements lie past the struct */
  KIT_CHECK(1, list->items[hide(4)] == -4 && list->count == 5);
  /* and are aligned */
  KIT_CHECK_EQ(2, offsetof(struct list, items) % _Alignof(int), 0);
  /* the size covers the padding before them */
  KIT_CHECK(3, sizeof *list >= offsetof(struct list, items));
  int *items = list->items;
  /* the member decays */
  KIT_CHECK_EQ(4, (char *)&items[2] - (char *)list->items, 2 * sizeof(int));
  return KIT_PASS;
}
