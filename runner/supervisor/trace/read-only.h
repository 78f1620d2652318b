/* Makes a command's changes in its `readOnlyFolders` fail, as they would on a read-only mount. */
#pragma once

#include <stdbool.h>

#include "use.h"

/* Returns true if it has made the selected tracee's call fail, since that would change the path. */
bool refuse_if_read_only(enum use use, const char *path);
