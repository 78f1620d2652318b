/* One round of the server's loop: each part says what it waits for, and then
 * `await_events` waits. */
#pragma once

#include <stdint.h>

typedef void handler(void *subject);

/* `events` are those of poll. A descriptor of -1 is passed over. */
void wait_for(int descriptor, short events, handler *handle, void *subject);
void wait_until(int64_t clock_time);
/* Calls the handlers of the descriptors that are ready, in the order in which they were given. */
void await_events(void);
