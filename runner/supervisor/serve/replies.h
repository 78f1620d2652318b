/* The way back to kit-rt. Writing never blocks, so deadlines hold while kit-rt is busy. */
#pragma once

#include "../base/messages.h"
#include "../protocol.h"

/* To wake kit-rt costs more than a small test's output is worth, so such a reply waits
 * for company. */
enum urgency { WHEN_HANDY, AT_ONCE };

void reply_words(enum urgency urgency, enum reply kind, uint32_t id, struct texts words);
void reply_message(enum urgency urgency, struct message message);

/* The time on the clock at which replies should be sent. */
int64_t replies_due_at(void);
void send_replies(void);
/* So much is waiting that no more output should be read. */
bool are_replies_piling_up(void);
