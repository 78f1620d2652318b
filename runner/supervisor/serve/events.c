#include "events.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>

#include "../base/text.h"
#include "clock.h"

struct waiter {
  handler *handle;
  void *subject;
};

static struct pollfd *polled;
static struct waiter *waiters;
static size_t waiter_count, waiter_room;
static int64_t wake_at = NEVER;

void wait_for(int descriptor, short events, handler *handle, void *subject) {
  if (descriptor < 0) return;
  if (waiter_count == waiter_room) {
    waiter_room = 2 * waiter_room + 16;
    polled = resize(polled, waiter_room * sizeof *polled);
    waiters = resize(waiters, waiter_room * sizeof *waiters);
  }
  polled[waiter_count] = (struct pollfd){.fd = descriptor, .events = events};
  waiters[waiter_count++] = (struct waiter){handle, subject};
}

void wait_until(int64_t clock_time) {
  if (clock_time < wake_at) wake_at = clock_time;
}

static int milliseconds_to_wait(void) {
  if (wake_at == NEVER || is_clock_stopped()) return -1;
  int64_t left = (wake_at - clock_now() + MICROSECONDS_PER_MS - 1) / MICROSECONDS_PER_MS;
  return left < 0 ? 0 : left > INT_MAX ? INT_MAX : (int)left;
}

void await_events(void) {
  int ready = poll(polled, waiter_count, milliseconds_to_wait());
  if (ready < 0 && errno != EINTR) die("poll");
  for (size_t at = 0; ready > 0 && at < waiter_count; at++)
    if (polled[at].revents) waiters[at].handle(waiters[at].subject);
  waiter_count = 0;
  wake_at = NEVER;
}
