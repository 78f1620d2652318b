/* Reads and changes the thread that is stopped at a system call. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "../base/text.h"

/* The AUDIT_ARCH of this machine's own calls. It is 0 where the tracer does not know
 * the registers. */
extern const uint32_t NATIVE_ARCH;

/* Makes this the thread that the functions below act on. Returns false if it has been killed. */
bool select_tracee(pid_t tid);
/* A thread that waits for the answer to a notice has only its arguments and its memory to show. */
void select_noticed_tracee(pid_t tid, const unsigned long long *arguments);
pid_t tracee_id(void);

long call_number(void);
uint64_t call_argument(int index);
void set_call_number(int number);
void set_call_argument(int index, uint64_t value);
/* Skips the call, which then gives this error. */
void fail_call(int error);
/* These two are for x86-64, and a thread that a signal is about to reach. */
bool is_call_interrupted(void);
void restart_call_after_signal(void);
/* Gives an address with this much room, below all that the thread still uses of its stack. */
uint64_t room_on_stack(size_t size);

/* A process can hide its memory by making itself undumpable. */
bool is_tracee_readable(void);
bool peek(uint64_t address, void *bytes, size_t size);
bool poke(uint64_t address, const void *bytes, size_t size);
/* The text is `passing`, or NULL if it cannot be read. */
char *peek_text(uint64_t address);
/* Call this when a thread ends or starts another program. */
void forget_memory_of(pid_t tid);

/* Turns a path that the thread gave, from a folder's descriptor, into one that leads the tracer to
 * the same file. */
const char *reachable(int folder, const char *path);
/* The target of one of the thread's links in /proc, such as "cwd". It is empty if there is none. */
const char *tracee_link(const char *name);

enum { NO_ARGUMENT = -1 };

/* The absolute path that the call names in these two arguments, or NULL if it cannot be read. */
const char *path_in_call(int folder_index, int path_index);
