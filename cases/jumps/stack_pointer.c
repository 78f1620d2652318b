// A jump gives back all the stack below its target, time after time to the same buffer.
// kit[avr]: skip needs more memory than the chip has
#include <kit/check.h>
#include <kit/setjmp.h>

#define NOINLINE __attribute__((noinline))

static jmp_buf place;
static char *volatile escape;
static volatile unsigned long position;
static volatile int rounds, returns;

NOINLINE static void note_stack_position(void) {
  volatile char local = 0;
  position = (unsigned long)&local;
}

NOINLINE static void descend(int levels) {
  escape = __builtin_alloca(100 + levels);
  if (levels > 0) descend(levels - 1);
  else if (escape) longjmp(place, 1);
  returns++;
}

int test_main(void) {
  static unsigned long at_first;
  // With this block, the stack pointer does not follow from the frame pointer.
  char *volatile block = __builtin_alloca(64 + rounds);
  for (int i = 0; i < 64; i++) block[i] = i;

  setjmp(place);
  note_stack_position();
  if (rounds == 0) at_first = position;

  // A call made after the jump gets the same frame as one made before.
  KIT_CHECK_EQ(1, position, at_first);
  if (++rounds < 50) descend(rounds);

  // None of the abandoned calls returned.
  KIT_CHECK_EQ(2, returns, 0);

  // What the target had allocated is intact.
  for (int i = 0; i < 64; i++) KIT_CHECK_EQ(3, block[i], i);
  return KIT_PASS;
}
