/* A trap records its cause and its place and masks interrupts, and a handler saves every register. */
// kit[!rv32-bare]: skip needs RISC-V in machine mode
#include "../support/basics.h"

enum { MIE = 1 << 3, MPIE = 1 << 7, ECALL_FROM_MACHINE_MODE = 11 };

static volatile u32 cause, place, status_in_handler;

static NOINLINE void spoil_temporaries(void) { __asm__ volatile("li t3, 0\nli a7, 0" : : : "t3", "a7"); }

__attribute__((interrupt, aligned(4))) void on_trap(void) {
  __asm__ volatile("csrr %0, mcause\ncsrr %1, mepc\ncsrr %2, mstatus"
                   : "=r"(cause), "=r"(place), "=r"(status_in_handler));
  spoil_temporaries();
  __asm__ volatile("csrw mepc, %0" : : "r"(place + 4));
}

int test_main(void) {
  u32 call, first, second, status, usual;
  __asm__ volatile("csrrw %4, mtvec, %5\ncsrsi mstatus, 8\nli t3, 33\nli a7, 77\nla %0, 1f\n"
                   "1: ecall\nmv %1, t3\nmv %2, a7\ncsrrci %3, mstatus, 8\ncsrw mtvec, %4"
                   : "=&r"(call), "=&r"(first), "=&r"(second), "=&r"(status), "=&r"(usual)
                   : "r"(on_trap)
                   : "t3", "a7", "memory");
  /* mcause names the call */
  KIT_CHECK_EQ(1, cause, (u32)ECALL_FROM_MACHINE_MODE);
  /* mepc is the address of the ecall itself */
  KIT_CHECK_EQ(2, place, call);
  /* in the handler interrupts are masked, and MPIE remembers that they were not */
  KIT_CHECK_EQ(3, status_in_handler & (MIE | MPIE), (u32)MPIE);
  /* mret lets them in again */
  KIT_CHECK(4, status & MIE);
  /* registers that an ordinary call may change have been kept */
  KIT_CHECK(5, first == 33 && second == 77);
  return KIT_PASS;
}
