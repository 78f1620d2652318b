/* What a sanitized CMake or Meson project links into each program and library. A test may start
 * its programs through a script, so findings go to a file that the environment names. */
#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base.h"

OPTIMIZE(off)
#include "text.c"
#include "number.c"
#include "number_text.c"

static int findings = -1;
static char findings_file[4096];

/* The name is copied at the start, since a test may clear its environment. */
__attribute__((constructor(101))) static void find_findings_file(void) {
  const char *name = getenv("KIT_RT_FINDINGS");
  if (name) snprintf(findings_file, sizeof findings_file, "%s", name);
}

LOCAL void save_finding(struct text *line) {
  if (!findings_file[0]) find_findings_file();
  if (findings < 0) findings = open(findings_file, O_WRONLY | O_APPEND | O_CREAT, 0666);
  (void)!write(findings, line->bytes, line->length);
}

LOCAL NORETURN void die_of_finding(struct text *message) {
  fflush(stdout);
  (void)!write(2, message->bytes, message->length);
  abort();
}

#include "findings.c"
