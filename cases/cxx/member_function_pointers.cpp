/* A pointer to a member function is two words: the function or its entry, and an adjustment. */
#include "../support/objects.h"

struct First {
  sword first = 1;
  virtual sword zeroth() { return 10; }
  virtual sword next() { return 20; }
};
struct Second {
  sword second = 2;
  sword get() { return second; }
};
struct Both : First, Second {
  sword next() override { return 30; }
};

/* Where a function's address can be odd, the mark of a virtual function is in the adjustment. */
#if defined __arm__ || defined __aarch64__ || defined __mips__
constexpr bool MARKS_ADJUSTMENT = true;
#else
constexpr bool MARKS_ADJUSTMENT = false;
#endif

int test_main(void) {
  Both both;
  sword (Both::*get)() = OPAQUE(&Second::get), (Both::*next)() = OPAQUE(&First::next);
  /* two words */
  KIT_CHECK_EQ(1, sizeof get, 2 * WORD);
  /* a call adjusts `this` */
  KIT_CHECK_EQ(2, (both.*get)(), 2);
  /* and finds an override */
  KIT_CHECK_EQ(3, (both.*next)(), 30);
  /* the adjustment, doubled to hold a mark */
  KIT_CHECK_EQ(4, word_at(&get, 1), 2 * WORD << MARKS_ADJUSTMENT);
  /* the offset of an entry, marked or not */
  KIT_CHECK_EQ(5, word_at(&next, 0), WORD + !MARKS_ADJUSTMENT);
  /* and the other word */
  KIT_CHECK_EQ(6, word_at(&next, 1), MARKS_ADJUSTMENT);
  /* the first entry is not null */
  KIT_CHECK(7, OPAQUE(&First::zeroth) != nullptr);
  get = OPAQUE((sword(Second::*)()) nullptr);
  /* a null one stays null, whatever its adjustment */
  KIT_CHECK(8, OPAQUE(get) == nullptr);
  return KIT_PASS;
}
