#pragma once

#include "calls.h"

/* Works out what the selected tracee's call will use, and tells the log, the confinement and the
 * gate, as far as the command has those. */
void on_file_call(const struct call *call);
