#include "replies.h"

#include <unistd.h>

#include "clock.h"

enum {
  LONGEST_REPLY_DELAY = 50 * MICROSECONDS_PER_MS,
  WORTH_SENDING = 1 << 16,
  MOST_UNSENT = 1 << 20,
};

static struct buffer unsent;
static int64_t unsent_due_at = NEVER;

static void schedule_replies(enum urgency urgency) {
  if (urgency == AT_ONCE || unsent.size >= WORTH_SENDING) unsent_due_at = 0;
  else if (unsent_due_at == NEVER) unsent_due_at = clock_now() + LONGEST_REPLY_DELAY;
}

void reply_words(enum urgency urgency, enum reply kind, uint32_t id, struct texts words) {
  add_words(&unsent, kind, id, words);
  schedule_replies(urgency);
}

void reply_message(enum urgency urgency, struct message message) {
  add_message(&unsent, message);
  schedule_replies(urgency);
}

int64_t replies_due_at(void) { return unsent_due_at; }

void send_replies(void) {
  flush_to(STDOUT_FILENO, &unsent);
  if (unsent.size == 0) unsent_due_at = NEVER;
}

bool are_replies_piling_up(void) { return unsent.size >= MOST_UNSENT; }
