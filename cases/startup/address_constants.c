// Pointers in initial values (C11 6.6) are filled in by the linker, each with its offset.
// kit[avr]: skip needs more memory than the chip has
#include <kit/check.h>

struct node {
  int value;
  struct node *next;
};

static int seven(void) { return 7; }
static char bytes[70000];
extern struct node ring[2];
extern int absent __attribute__((weak));

struct node ring[2] = {{1, &ring[1]}, {2, &ring[0]}};
char *volatile far_inside = &bytes[0x8001];
char *volatile just_past = bytes + sizeof bytes;
struct node **volatile member = &ring[1].next;
int (*volatile function)(void) = seven;
const char *volatile tail = &"constant"[3];
int *volatile missing = &absent;

int test_main(void) {
  // Objects that point at each other.
  struct node *volatile start = ring;
  KIT_CHECK_EQ(1, start->next->value, 2);
  KIT_CHECK_EQ(2, start->next->next, start);

  // Offsets into an array, to its end and to a member.
  KIT_CHECK_EQ(3, far_inside - bytes, 0x8001);
  KIT_CHECK_EQ(4, just_past - bytes, 70000);
  KIT_CHECK_EQ(5, *member, start);

  // A function's address is the same in data as in code, and can be called.
  KIT_CHECK(6, function == seven);
  KIT_CHECK_EQ(7, function(), 7);

  // The middle of a literal, which the linker may have merged with another.
  KIT_CHECK_STR(8, tail, "stant");

  // A weak symbol that nothing defines is null, as the ELF specification has it.
  KIT_CHECK(9, missing == 0);
  return KIT_PASS;
}
