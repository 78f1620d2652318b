#pragma once

#include "../command.h"

/* For `isSealed`. After this, the process can still run `exec_command`. */
bool seal(const struct command *command);
