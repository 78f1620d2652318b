/* Kills a command that is `confinedTo` a folder before it has an effect that cannot be undone. */
#pragma once

#include <stdbool.h>

#include "use.h"

void confine_use(enum use use, const char *subject);
/* `deed` completes "it was about to ...". */
void forbid(const char *deed);
/* From then on, no thread of the command may go on from a stop. */
bool was_forbidden(void);
