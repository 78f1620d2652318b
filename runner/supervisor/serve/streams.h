/* Carries a command's input, output and status record. */
#pragma once

#include "child.h"
#include "launcher.h"

/* Fills `theirs` with the command's ends, which the caller must close. Returns false on failure. */
bool open_streams(struct child *child, int theirs[STREAM_COUNT]);
void close_streams(struct child *child);

void wait_for_streams(struct child *child);
void add_input(struct child *child, const char *bytes, size_t size);
void end_input(struct child *child);

bool is_output_closed(const struct child *child);
/* Sends what is left of the output, and the record. */
void drain_streams(struct child *child);
