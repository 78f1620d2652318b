/* Holds the commands that have `sharedCores` until one of those is free. */
#pragma once

#include "../command.h"
#include "replies.h"

void join_queue(uint32_t id, struct command command);
/* Takes out the next command that may start. Returns false if there is none. */
bool take_from_queue(uint32_t *id, struct command *command);
/* Frees the core of a command that came from the queue. */
void free_core(void);
/* Returns false if the command is not in the queue. */
bool drop_from_queue(uint32_t id);

/* While the queue is long, kit-rt need not be woken to add to it. */
enum urgency urgency_of_refilling(void);
