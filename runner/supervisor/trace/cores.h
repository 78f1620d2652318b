/* Lets the builds of several variants share the cores from moment to moment. A command that
 * `rationsCores` may run one child at a time, and one more for each core that kit-rt
 * has granted. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "../protocol.h"

typedef void teller(enum reply news);

void start_rationing(teller *tell);
/* Call this when a child of the command is about to start its program. If it returns false, the
 * child must be left stopped, and goes on by itself once it has a core. */
bool take_core(pid_t child);
void release_core(pid_t child);
void on_core_granted(void);
