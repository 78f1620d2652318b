/* Logs what an enclosed command takes from its covers, and which ports it opens. kit-rt can then
 * tell whether the command would have found the same outside. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "../protocol.h"
#include "use.h"

bool start_enclosure_log(void);
/* Whether the place is in a cover, and not in a real folder that shows through one. */
bool is_covered(const char *place);
/* Whether the use would show that the command is enclosed. */
bool reveals_enclosure(enum use use, const char *place);
/* A rename or a link between two mounts fails, though the real folders may be on one. */
bool are_in_one_mount(const char *place, const char *other);
void log_covered(enum enclosure_entry kind, const char *place);

/* Looks at the selected tracee's bind, or at its use of an address as a peer. Returns false if the
 * call is meant for something outside the enclosure. */
bool stays_in_enclosure(bool is_bind, uint64_t address);
