#include "reports.h"

#include <stdlib.h>
#include <unistd.h>

#include "../trace/cores.h"

static int report_channel;

void report(enum report kind, struct texts words) { write_words(report_channel, kind, 0, words); }

static void tell_server(enum reply news) {
  write_words(report_channel, REPORT_NEWS, news, NO_WORDS);
}

enum answer { NO_ANSWER, ONCE, ALWAYS };

static enum answer read_answers(void) {
  static struct inbox answers;
  if (!fill_inbox(&answers, report_channel)) _exit(EXIT_FAILURE);
  enum answer found = NO_ANSWER;
  for (struct message answer; take_message(&answers, &answer);) {
    if (answer.kind == REQUEST_GRANT_CORE) on_core_granted();
    else found = has_text(words_of(answer), "always") ? ALWAYS : ONCE;
  }
  return found;
}

static void hear_server(void) { read_answers(); }

static bool ask_server(enum question question, const char *subject) {
  report(REPORT_ASKS, WORDS(passing("%d", question), subject));
  enum answer answer;
  while ((answer = read_answers()) == NO_ANSWER) continue;
  return answer == ALWAYS;
}

struct kit_line open_reports(int channel) {
  report_channel = channel;
  return (struct kit_line){ask_server, tell_server, hear_server, channel};
}
