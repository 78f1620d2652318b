/* A launcher's line to the server. Each report is a message. */
#pragma once

#include "../trace/tracer.h"

enum report {
  /* Word: the process id. */
  REPORT_STARTED,
  /* Word: the reason. */
  REPORT_NOT_STARTED,
  /* The words are those of REPLY_ASKS. The server answers with the `proceed` request. */
  REPORT_ASKS,
  /* The number is a reply without words, which the server passes on. */
  REPORT_NEWS,
  /* Words: the status, the system's time, and 1 if the command has left processes running. */
  REPORT_EXITED,
};

/* Gives the ways in which a tracer reaches kit-rt through this channel. */
struct kit_line open_reports(int channel);
void report(enum report kind, struct texts words);
