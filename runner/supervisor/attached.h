#pragma once

/* Traces the command of the `start` request in a file, on this process's own streams and terminal.
 * How it ended is in its trace log. */
int trace_attached(const char *request_file);
