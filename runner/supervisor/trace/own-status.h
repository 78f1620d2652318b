/* A program that finds a tracer in /proc/self/status takes it for a debugger. doctest then traps at
 * every failed assertion, so such a program reads a copy that shows no tracer. */
#pragma once

#include <stdint.h>

/* Gives the `passing` path of the copy if the stopped thread is to open one, and otherwise NULL. */
const char *untraced_status_for(const char *path, uint64_t flags);
