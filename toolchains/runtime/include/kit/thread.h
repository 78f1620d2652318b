/* Threads for freestanding cases. Hosted cases have <pthread.h>. */
#ifndef KIT_THREAD_H
#define KIT_THREAD_H

#include <kit/common.h>

typedef struct kit_thread kit_thread;

/* Starts run(argument) on a stack of 1 MiB. Returns null if the system refuses. */
__KIT_EXTERN kit_thread *kit_thread_spawn(int (*run)(void *), void *argument);

/* Waits for the thread to end, frees it and returns what `run` returned. */
__KIT_EXTERN int kit_thread_join(kit_thread *thread);

__KIT_EXTERN kit_thread *kit_thread_self(void);

/* Lets another thread run. */
__KIT_EXTERN void kit_yield(void);

/* Sleeps for as long as *word equals `value`. Whoever changes the word calls kit_wake. */
__KIT_EXTERN void kit_wait(const volatile int *word, int value);

/* Wakes every thread that waits on the word. */
__KIT_EXTERN void kit_wake(const volatile int *word);

/* Whether the thread is inside kit_wait or kit_thread_join, where its stack stands still. */
__KIT_EXTERN int kit_thread_is_waiting(const kit_thread *thread);

/* Stores at most `max` addresses of the thread's stack, innermost first; returns how many. */
__KIT_EXTERN int kit_thread_backtrace(kit_thread *thread, void **buf, int max);

/* Prints `count` threads, or all if `threads` is null, each with at most `max_depth` frames. */
__KIT_EXTERN void kit_print_stacks(kit_thread *const *threads, int count, int max_depth);

#endif
