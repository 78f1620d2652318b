/* An AVR saves only the return address, so a handler must keep the registers and the flags itself. */
// kit[!avr]: skip needs AVR
#include "../support/basics.h"

#define AT(address) (*(volatile u8 *)(address))
enum { SREG = 0x5f, TIMSK1 = 0x6f, TCCR1B = 0x81, OCR1A = 0x88 };
enum { CARRY = 1, INTERRUPTS_ON = 0x80 };

static volatile u8 has_run, flags_in_handler;

static NOINLINE void spoil(void) { __asm__ volatile("ldi r18, 0\nclc" : : : "r18"); }

/* Timer 1 has reached the value in OCR1A. */
__attribute__((signal)) void __vector_17(void) {
  flags_in_handler = AT(SREG);
  AT(TIMSK1) = 0;
  spoil();
  has_run = 1;
}

int test_main(void) {
  u8 kept, flags;
  AT(OCR1A + 1) = 0;
  AT(OCR1A) = 100;
  AT(TIMSK1) = 2;
  AT(TCCR1B) = 1;
  /* Nothing in the loop changes a flag. */
  __asm__ volatile("ldi r18, 55\nsec\nsei\n1: lds %0, %2\nsbrs %0, 0\nrjmp 1b\n"
                   "in %1, 0x3f\ncli\nmov %0, r18"
                   : "=&r"(kept), "=&r"(flags)
                   : "i"(&has_run)
                   : "r18", "memory");
  /* the handler ran with interrupts off */
  KIT_CHECK_EQ(1, flags_in_handler & INTERRUPTS_ON, 0);
  /* its return switched them on again, and the carry has been kept */
  KIT_CHECK_EQ(2, flags & (INTERRUPTS_ON | CARRY), INTERRUPTS_ON | CARRY);
  /* so has a register that an ordinary call may change */
  KIT_CHECK_EQ(3, kept, 55);
  return KIT_PASS;
}
