#include "read-only.h"

#include <errno.h>
#include <string.h>

#include "../base/files.h"
#include "change.h"
#include "notices.h"
#include "trace-log.h"
#include "tracee.h"

/* Gives more for a folder further in, and 0 if none of them holds the place. */
static size_t depth_in(struct texts folders, const char *place) {
  size_t depth = 0;
  FOR_EACH (folder, folders)
    if (is_inside(folder, place) && strlen(folder) >= depth) depth = strlen(folder) + 1;
  return depth;
}

bool refuse_if_read_only(enum use use, const char *path) {
  if (traced->read_only_folders.count == 0 || use == USE_READ) return false;
  const char *place = change_by(use, path).place;
  if (!place ||
      depth_in(traced->read_only_folders, place) <= depth_in(traced->writable_folders, place))
    return false;
  if (!fail_in_answer(EROFS)) fail_call(EROFS);
  return true;
}
