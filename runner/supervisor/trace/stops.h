#pragma once

#include <sys/types.h>

/* While it waits, `await_stop` calls `hear` whenever this descriptor can be read. */
void listen_while_waiting(int descriptor, void (*hear)(void));
/* Does what waitpid does for any traced thread, and answers notices in the meantime. */
pid_t await_stop(int *status);
