/* Holds a command to its limits of time and memory. */
#pragma once

#include "child.h"

void start_limits(struct child *child);
/* Gives the command its whole time limit from now. */
void set_deadline(struct child *child);
/* The time from `hold_clock` to `release_clock` is not counted. */
void hold_clock(struct child *child);
void release_clock(struct child *child);

void wait_for_limits(const struct child *child);
void enforce_limits(struct child *child);
