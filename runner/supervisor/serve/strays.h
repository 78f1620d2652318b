/* The server adopts the processes of a launcher that is killed. They are strays, and must die. */
#pragma once

#include <stdbool.h>

void expect_strays(void);
/* Call this after reaping. A stray's children become strays in turn, so it takes several rounds. */
void kill_strays(void);
bool are_strays_left(void);
