/* What the C++ cases share: ways to look at an object as the Itanium C++ ABI lays it out. */
#ifndef SUPPORT_OBJECTS_H
#define SUPPORT_OBJECTS_H

#include "basics.h"

constexpr sword WORD = sizeof(void *);

/* The word at `index` from an address, read without regard to types. */
static inline sword word_at(const void *address, int index = 0) {
  sword word;
  __builtin_memcpy(&word, OPAQUE(static_cast<const char *>(address)) + index * WORD, WORD);
  return word;
}

/* The entry at `index` of the table that the object's first word points to. */
static inline sword table_entry(const void *object, int index) {
  return word_at(reinterpret_cast<const void *>(word_at(object)), index);
}

static inline sword distance(const void *from, const void *to) {
  return static_cast<const char *>(to) - static_cast<const char *>(from);
}

template <class Base, class Whole> sword offset_of_base(Whole &whole) {
  return distance(&whole, static_cast<Base *>(OPAQUE(&whole)));
}

static char noted[40];
static int noted_count;

static inline void note(char event) { noted[noted_count++] = event; }

/* The events since the last call. */
static inline const char *events() {
  noted[noted_count] = 0;
  noted_count = 0;
  return noted;
}

/* Notes a capital when it is built, and the small letter when it is destroyed. */
struct Noisy {
  char name;
  explicit Noisy(char capital) : name(capital) { note(name); }
  Noisy(const Noisy &) = delete;
  ~Noisy() { note(name - 'A' + 'a'); }
};

#endif
