#pragma once

/* Sends a file to kit-rt in one message, and gives the byte that comes back as an exit status. It
 * is how a tool that runs a script, as cvise does, gets kit-rt's opinion. */
int consult(const char *socket_path, const char *file);
