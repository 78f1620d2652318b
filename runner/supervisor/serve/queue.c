#include "queue.h"

#include <stdlib.h>

/* A queue is short once it has only this many commands for each core. */
enum { SHORT_QUEUE = 2 };

struct queued {
  struct queued *next;
  uint32_t id;
  struct command command;
};

static struct queued *queue_start, **queue_end = &queue_start;
static long long queue_length, busy_cores;

void join_queue(uint32_t id, struct command command) {
  struct queued *entry = *queue_end = resize(NULL, sizeof *entry);
  *entry = (struct queued){.id = id, .command = command};
  queue_end = &entry->next;
  queue_length++;
}

static struct command unlink_entry(struct queued **link) {
  struct queued *entry = *link;
  struct command command = entry->command;
  if (!(*link = entry->next)) queue_end = link;
  queue_length--;
  free(entry);
  return command;
}

bool take_from_queue(uint32_t *id, struct command *command) {
  if (!queue_start || busy_cores >= queue_start->command.shared_cores) return false;
  busy_cores++;
  *id = queue_start->id;
  *command = unlink_entry(&queue_start);
  return true;
}

void free_core(void) { busy_cores--; }

bool drop_from_queue(uint32_t id) {
  for (struct queued **link = &queue_start; *link; link = &(*link)->next) {
    if ((*link)->id != id) continue;
    struct command command = unlink_entry(link);
    free_command(&command);
    return true;
  }
  return false;
}

enum urgency urgency_of_refilling(void) {
  bool is_long = queue_start && queue_length > SHORT_QUEUE * queue_start->command.shared_cores;
  return is_long ? WHEN_HANDY : AT_ONCE;
}
