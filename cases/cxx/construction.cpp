/* While a base is built or destroyed the object has that type, but the whole object's layout. */
#include "../support/objects.h"

struct Top {
  char mark = '!';
  Top() { note('T'); }
  ~Top() { note('t'); }
  virtual char name() { return '0'; }
};

static NOINLINE void note_name(Top *top) { note(OPAQUE(top)->name()), note(top->mark); }

struct Left : virtual Top {
  char own = '1';
  Left() { note_name(this); }
  ~Left() { note_name(this); }
  char name() override { return own; }
};
struct Right : virtual Top {
  char own = '2';
  Right() { note_name(this); }
  ~Right() { note_name(this); }
  char name() override { return own; }
};
struct Bottom : Left, Right {
  Noisy member{'M'};
  Bottom() { note_name(this); }
  char name() override { return '3'; }
};

int test_main(void) {
  {
    Bottom bottom;
    /* the virtual base is built once, and each base sees itself */
    KIT_CHECK_STR(1, events(), "T1!2!M3!");
  }
  /* destruction retraces those steps */
  KIT_CHECK_STR(2, events(), "m2!1!t");
  { Right alone; }
  /* as a whole object, the same class builds its virtual base */
  KIT_CHECK_STR(3, events(), "T2!2!t");
  return KIT_PASS;
}
