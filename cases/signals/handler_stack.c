/* A handler's frame is aligned as the psABI asks, and lies clear of what the program is using. */
// kit[x64+qemu<9.1,x86+qemu<9.1,mips64el+qemu]: xfail qemu misaligns the stack of a handler
// kit[boards]: skip needs Linux
#include "../support/signals.h"

#if defined __arm__ || defined __s390x__ || (defined __mips__ && !defined __mips64)
#define STACK_ALIGNMENT 8
#else
#define STACK_ALIGNMENT 16
#endif

static u8 *block;
static volatile uword place;

/* The compiler trusts the stack for this much alignment, and does not adjust it. */
static void locate(UNUSED int number, UNUSED struct siginfo *info, UNUSED void *context) {
  _Alignas(STACK_ALIGNMENT) char local;
  place = (uword)&local;
  SYS(mprotect, block, BLOCK, PROT_READ_WRITE);
}

/* This calls nothing, so on x86-64 and POWER its array lies below the stack pointer. */
static NOINLINE int sum_around_fault(void) {
  volatile u8 cells[96];
  int sum = 0;
  for (int i = 0; i < 96; i++) cells[i] = i;
  *(volatile u8 *)block = 1;
  for (int i = 0; i < 96; i++) sum += cells[i];
  return sum;
}

int test_main(void) {
  block = map_blocks(1, MAP_PRIVATE, -1, 0);
  SYS(mprotect, block, BLOCK, PROT_NONE);
  handle(SIGSEGV, locate, 0);
  /* the interrupted frame is intact */
  KIT_CHECK(1, sum_around_fault() == 95 * 96 / 2 && place != 0);
  /* the handler's own is aligned */
  KIT_CHECK_EQ(2, place % STACK_ALIGNMENT, 0);
  return KIT_PASS;
}
