/* An urgent exception preempts a handler, any other waits for its end, and PRIMASK holds both. */
// kit[!cortex-m0+!cortex-m4+!cortex-m33]: skip needs a Cortex-M
#include "../support/basics.h"

#define ICSR (*(volatile u32 *)0xe000ed04)
#define SHPR3 (*(volatile u32 *)0xe000ed20)
enum { SET_SYSTICK = 1 << 26, SET_PENDSV = 1 << 28 };

static char order[8];
static volatile int count;

static void pend(u32 exceptions) {
  ICSR = exceptions;
  __asm__ volatile("dsb\nisb" : : : "memory");
}

void SysTick_Handler(void) { order[count++] = 's'; }

void PendSV_Handler(void) {
  order[count++] = '(';
  pend(SET_SYSTICK);
  order[count++] = ')';
}

/* A lower number is more urgent. */
static const char *order_with(u32 systick, u32 pendsv) {
  count = 0;
  SHPR3 = systick << 24 | pendsv << 16;
  pend(SET_PENDSV);
  order[count] = 0;
  return order;
}

int test_main(void) {
  /* the more urgent exception runs inside the handler */
  KIT_CHECK_STR(1, order_with(0x40, 0x80), "(s)");
  /* a less urgent one follows it */
  KIT_CHECK_STR(2, order_with(0x80, 0x40), "()s");
  /* and so does one of the same priority */
  KIT_CHECK_STR(3, order_with(0x40, 0x40), "()s");
  count = 0;
  __asm__ volatile("cpsid i" : : : "memory");
  pend(SET_SYSTICK);
  int while_masked = count;
  __asm__ volatile("cpsie i\nisb" : : : "memory");
  /* a masked exception is taken only once the mask is lifted */
  KIT_CHECK(4, while_masked == 0 && count == 1);
  return KIT_PASS;
}
