/* A shortcut for the calls that only look at files or open them, which are most of a build's. A
 * seccomp notice reaches the tracer on the caller's own core, and so costs a fraction of a ptrace
 * stop. Where the system has no notices, those calls stop like all others. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "calls.h"

bool can_be_noticed(const struct call *call);

struct sock_fprog;

/* In the child: installs a filter that gives notices, and sends their descriptor to the tracer.
 * With NULL, or on failure, it tells the tracer that there are none and returns false. */
bool start_notices(const struct sock_fprog *filter, int to_tracer);
void receive_notices(int from_child);

/* It can be read when a notice waits. It is -1 if the command gives none. */
int notice_descriptor(void);
void answer_notice(void);
/* Makes the selected tracee's open give this file instead. Returns false if the call is
 * no notice. */
bool open_in_answer(const char *file, uint64_t flags);
/* Makes the selected tracee's call give this error. Returns false if the call is no notice. */
bool fail_in_answer(int error);
/* A signal that comes while a notice waits would make the call fail, which no program expects of
 * stat. Call this when one is about to reach the thread. */
void restart_noticed_call(pid_t tid);
