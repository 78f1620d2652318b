#pragma once

#include <stdbool.h>

#include "calls.h"

/* The message of a stop at a call whose effects the tracer cannot follow. */
enum { OPAQUE_CALL = 0x6b74 };

/* Whether `logsUses` or `logsChanges` wants to hear of the call. */
bool is_logged(const struct call *call);
/* Makes this process, and all that it starts, stop at the calls that the command's tracer needs. */
bool install_filters(int to_tracer);
