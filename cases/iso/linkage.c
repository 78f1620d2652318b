/* An external name is shared between translation units, and a static one is not (C11 6.2.2). */
// kit: sources linkage.peer.c
#include "../support/iso.h"

extern int shared;
extern const char shared_text[];
extern const double shared_constant;
int peer_sum(void);
int (*peer_address_of_callback(void))(void);

static int own = 1;
static int own_function(void) { return 10; }
int callback(void) { return own + own_function(); }

int test_main(void) {
  /* the other unit's initializer */
  KIT_CHECK_EQ(1, shared, 500);
  /* const is external too */
  KIT_CHECK(2, shared_text[hide(2)] == 'e' && shared_constant == 0.25);
  shared = 700;
  /* each unit has its own statics, and sees the other's stores */
  KIT_CHECK_EQ(3, peer_sum(), 700 + 22 + 11);
  /* a function has one address */
  KIT_CHECK(4, peer_address_of_callback() == callback);
  return KIT_PASS;
}
