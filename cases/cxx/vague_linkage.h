#include "../support/basics.h"

extern int initializations;

inline int &shared_local() {
  static int value = 100 + ++initializations;
  return value;
}

template <class T> struct Counter {
  static int value;
};
template <class T> int Counter<T>::value = (++initializations, 7);

struct Dynamic {
  virtual int get() { return 1; }
};

struct Addresses {
  int *local, *member;
  int &(*function)();
  const void *table;
};

/* Each unit has a copy of this, which sees that unit's definitions. */
static inline Addresses addresses_here() {
  Dynamic dynamic;
  const void *table;
  __builtin_memcpy(&table, OPAQUE(static_cast<void *>(&dynamic)), sizeof table);
  return {&shared_local(), &Counter<char>::value, shared_local, table};
}

Addresses addresses_in_peer();
