#include "change.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#include "../base/files.h"
#include "../base/messages.h"
#include "tracee.h"

static bool is_number_in(const char *folder, const char *path) {
  return starts_with(path, folder) && strspn(path + strlen(folder), DIGITS) > 0;
}

static bool keeps_nothing(const char *place) {
  return has_text(WORDS("/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx"), place) ||
         is_number_in("/dev/pts/", place) || is_number_in("/proc/", place) ||
         starts_with(place, "/memfd:") || starts_with(place, "pipe:") ||
         starts_with(place, "socket:");
}

struct change change_by(enum use use, const char *named) {
  struct change change = {0};
  if (use == USE_PROBE || use == USE_LOOK) return change;
  const char *path = reachable(AT_FDCWD, named), *folder, *name;
  struct stat target;
  bool has_target = stat(path, &target) == 0;
  /* Reading takes what is in a named pipe. */
  if (use == USE_READ && !(has_target && S_ISFIFO(target.st_mode))) return change;
  bool is_there = has_target || exists(path);
  if (use == USE_CREATE ? is_there : (use == USE_REMOVE || use == USE_ALTER) && !is_there)
    return change;
  if (!split_path(path, &folder, &name)) folder = "/", name = "";
  if (!(change.folder = real_path(folder))) return change;

  change.place = passing("%s/%s", is_same(change.folder, "/") ? "" : change.folder, name);
  /* Writing goes through a symbolic link, and changes the file under each of its hard links. */
  if (is_there && use != USE_REMOVE && use != USE_MOVE) {
    const char *real = real_path(path);
    change.place = real ? real : named;
    change.may_be_elsewhere = !has_target || (S_ISREG(target.st_mode) && target.st_nlink > 1);
  }
  if (!change.may_be_elsewhere && keeps_nothing(change.place)) change.place = NULL;
  return change;
}
