#pragma once

#include "../command.h"

/* Gives this process a network of its own, and the command's `coveredFolders`. Returns false, with
 * errno set, where the system does not allow that. */
bool enclose(const struct command *command);
