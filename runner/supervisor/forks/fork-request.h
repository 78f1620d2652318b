/* clang and lld spend half of a small job on loading their libraries. So a build's tracer starts
 * each of them once as a fork server, which stops before main. A later start of the tool becomes a
 * relay, which has the server fork a worker with the relay's arguments, variables, folder and
 * descriptors. */
#pragma once

#include <stdint.h>

enum {
  /* The server has these two descriptors. */
  LISTENER_FILENO = 3,
  LIBRARY_FILENO = 4,
  /* A relay passes on its descriptors only if they are few, and all below this number. */
  MOST_PASSED = 16,
  PASSED_BELOW = 64,
};

/* The relay's folder and its descriptors come with this. The words follow: arguments, then
 * variables. */
struct fork_request {
  uint32_t argument_count, variable_count, words_size, passed_count;
  int numbers[MOST_PASSED];
};

/* The worker sends this byte once it has the whole request. The server then sends its status, an
 * int, which never starts with this byte. */
enum { WORKER_HAS_JOB = 0x7f };

/* A worker looks at this path, with its relay's id after it, so that the tracer knows whose
 * it is. */
#define WORKER_SIGN "/proc/kit-rt-relay/"
