/* Makes a command with `ownFolders` ask kit-rt before it does what another command could notice. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "../protocol.h"
#include "use.h"

/* Waits for kit-rt's answer. Returns true if there is no need to ask again. */
typedef bool asker(enum question question, const char *subject);

void start_gate(asker *ask);
/* These return when the selected tracee may go on. `address` is that of its socket address. */
void gate_network(bool is_bind, uint64_t address);
void gate_use(enum use use, const char *subject);
/* For a rename or a hard link. */
void gate_link(const char *from, const char *to);
/* For what an enclosed command must not do, and any other may. */
void gate_unless_outside(const char *subject);
