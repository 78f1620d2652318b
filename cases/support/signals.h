/* Signal sets and handlers, as the kernel itself takes them. */
#ifndef SUPPORT_SIGNALS_H
#define SUPPORT_SIGNALS_H

#include "linux.h"

struct sigset {
  uword words[OR_ON_MIPS(64, 128) / WORD_BITS];
};

#define SET_SIZE sizeof(struct sigset)

static inline struct sigset set_of(int first, int second) {
  struct sigset set = {{0}};
  if (first) set.words[(first - 1) / WORD_BITS] |= (uword)1 << (first - 1) % WORD_BITS;
  if (second) set.words[(second - 1) / WORD_BITS] |= (uword)1 << (second - 1) % WORD_BITS;
  return set;
}

static inline int has(struct sigset set, int number) {
  return set.words[(number - 1) / WORD_BITS] >> (number - 1) % WORD_BITS & 1;
}

/* Changes the mask for up to two signals, and returns the old mask. */
static inline struct sigset change_mask(int how, int first, int second) {
  struct sigset set = set_of(first, second), old;
  /* the system changes the mask */
  KIT_CHECK_EQ(110, SYS(rt_sigprocmask, how, &set, &old, SET_SIZE), 0);
  return old;
}

static inline int is_blocked(int number) { return has(change_mask(SIG_BLOCK, 0, 0), number); }

static inline int is_pending(int number) {
  struct sigset set;
  SYS(rt_sigpending, &set, SET_SIZE);
  return has(set, number);
}

typedef void handler(int number, struct siginfo *info, void *context);
#define SIG_DFL ((handler *)0)
#define SIG_IGN ((handler *)1)

struct sigaction {
#ifdef __mips__
  unsigned flags;
  handler *run;
#else
  handler *run;
  uword flags;
#if !defined __riscv && !defined __loongarch__
  void (*restorer)(void);
#endif
#endif
  struct sigset mask;
  /* No kernel reads this. qemu 7.2 expects a restorer on RISC-V and LoongArch too, and so looks for
     the mask one word later. */
  uword spare;
};

/* Calls rt_sigreturn. On x86-64 the kernel has no such code of its own, and on i386 that of
   qemu 7.2 does not work. */
#if defined __x86_64__ || defined __i386__
#define NEEDS_RESTORER
void return_from_handler(void);
__asm__(".pushsection .text\nreturn_from_handler:\n"
#ifdef __x86_64__
        "mov $15, %eax\nsyscall\n"
#else
        "mov $173, %eax\nint $0x80\n"
#endif
        ".popsection");
#endif

#ifdef __sparc__
/* The call takes the address that a handler returns to, less the 8 that a return adds. */
void return_from_handler(void);
__asm__(".pushsection .text\n.balign 4\nreturn_from_handler:\nmov 101, %g1\nta 0x6d\n.popsection");
#define SET_ACTION(number, action, old) \
  SYS(rt_sigaction, number, action, old, (uword)return_from_handler - 8, SET_SIZE)
#else
#define SET_ACTION(number, action, old) SYS(rt_sigaction, number, action, old, SET_SIZE)
#endif

static inline struct sigaction action_for(handler *run, unsigned flags, struct sigset mask) {
  struct sigaction action = {.run = run, .flags = flags | SA_SIGINFO, .mask = mask};
#ifdef NEEDS_RESTORER
  action.flags |= SA_RESTORER;
  action.restorer = return_from_handler;
#endif
  return action;
}

/* While the handler runs, the signals in `mask` are blocked too. */
static inline void handle_masked(int number, handler *run, unsigned flags, struct sigset mask) {
  struct sigaction action = action_for(run, flags, mask);
  /* the system takes a handler */
  KIT_CHECK_EQ(111, SET_ACTION(number, &action, NULL), 0);
}

static inline void handle(int number, handler *run, unsigned flags) {
  handle_masked(number, run, flags, set_of(0, 0));
}

/* qemu 7.2 enters a handler on x86 with its stack misaligned. */
#if defined __x86_64__ || defined __i386__
#define REALIGNED __attribute__((force_align_arg_pointer))
#else
#define REALIGNED
#endif

#define UNUSED __attribute__((unused))
#define HANDLER(name) \
  static REALIGNED void name(UNUSED int number, UNUSED struct siginfo *info, UNUSED void *context)

static volatile int deliveries;
static struct siginfo last;

/* Counts the signals, and keeps what the kernel said of the last. */
UNUSED HANDLER(record) {
  last = *info;
  deliveries++;
}

/* Sends a signal to the calling thread. */
static inline void send(int number) { SYS(tgkill, SYS(getpid), SYS(gettid), number); }

enum { SI_USER = 0, SI_QUEUE = -1, SI_TKILL = -6 };

static inline long send_value(int number, int value) {
  struct siginfo info = {.number = number, .code = SI_QUEUE};
  info.value = value;
  return SYS(rt_sigqueueinfo, SYS(getpid), number, &info);
}

/* Sends SIGALRM again and again, so that no case depends on when one arrives. Zero stops it. */
static inline void tick_every(long microseconds) {
#ifdef __sparc__
  /* The microseconds are an int, in the first half of their word. */
  microseconds <<= 32;
#endif
  long times[] = {0, microseconds, 0, microseconds};
  /* the system sets a timer */
  KIT_CHECK_EQ(112, SYS(setitimer, 0, times, NULL), 0);
}

struct stack {
  void *start;
#ifdef __mips__
  size_t size;
  int flags;
#else
  int flags;
  size_t size;
#endif
};

#endif
