/* kit-rt's one native program. docs/supervisor.md describes it. */
#include <stdio.h>

#include "attached.h"
#include "base/text.h"
#include "consult.h"
#include "forks/relay.h"
#include "serve/server.h"

enum { STATUS_USAGE = 2 };

int main(int count, char **words) {
  if (count == 3 && is_same(words[1], "serve")) return serve(words[2]);
  if (count == 3 && is_same(words[1], "trace")) return trace_attached(words[2]);
  if (count == 4 && is_same(words[1], "consult")) return consult(words[2], words[3]);
  if (count >= 6 && is_same(words[1], "relay")) relay(words + 2);
  fputs("usage: supervisor serve SCRATCH | trace REQUEST | consult SOCKET FILE | relay ...\n",
        stderr);
  return STATUS_USAGE;
}
