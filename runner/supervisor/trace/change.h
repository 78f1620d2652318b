#pragma once

#include "../base/text.h"
#include "use.h"

struct change {
  /* The real path of what is changed. It is NULL if the call fails, or changes nothing
   * that lasts. */
  const char *place;
  /* The real path of the folder in which the call names it. */
  const char *folder;
  /* The file has other hard links, or is behind a link that leads nowhere yet. */
  bool may_be_elsewhere;
};

/* Works out what one use of a path by the selected tracee is about to change. */
struct change change_by(enum use use, const char *named);
