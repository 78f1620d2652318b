// The unit that defines a variable knows its offset; another unit has the linker supply it, by
// other instructions and relocations. Both must reach the same object.
// kit: sources across_units_definitions.c
// kit[avr]: skip AVR has no thread-local storage
#include <kit/check.h>
#include <kit/thread.h>

extern _Thread_local int shared;
extern _Thread_local long long shared_zeroed[3];
int *address_of_shared(void);
long long sum_of_shared(void);
int next_private(void);

// The other unit has a static variable of the same name.
static _Thread_local volatile int private = 500;

static int check(void *unused) {
  (void)unused;

  // The same address and the same initial value.
  KIT_CHECK_EQ(1, &shared, address_of_shared());
  KIT_CHECK_EQ(2, shared, 11);

  // What is written here is read there.
  shared = 20;
  shared_zeroed[2] += 1LL << 40;
  KIT_CHECK_EQ(3, sum_of_shared(), (1LL << 40) + 20);

  // Static variables stay apart.
  KIT_CHECK_EQ(4, next_private(), 71);
  KIT_CHECK_EQ(5, private, 500);
  return 0;
}

int test_main(void) {
  check(0);
#ifdef __linux__
  kit_thread_join(kit_thread_spawn(check, 0));
#endif
  return KIT_PASS;
}
