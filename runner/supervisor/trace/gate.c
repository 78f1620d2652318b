#include "gate.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/table.h"
#include "call-numbers.h"
#include "change.h"
#include "enclosed.h"
#include "trace-log.h"
#include "tracee.h"

enum { MOST_LINKS = 40 };

/* This is NULL while there is nothing to ask. */
static asker *ask_kit;
/* The uses of each path that have been found to change nothing, and the questions about
 * each entry. */
static struct table harmless_uses, questions_asked;

void start_gate(asker *ask) { ask_kit = traced->own_folders.count > 0 ? ask : NULL; }

static void ask_once(enum question question, const char *subject) {
  long *asked = number_in(&questions_asked, subject);
  if (!ask_kit || *asked & 1L << question) return;
  *asked |= 1L << question;
  if (ask_kit(question, subject)) ask_kit = NULL;
}

/* Gives the real path that a file has, or would have if it were there. */
static const char *resolve(const char *path, int links) {
  const char *real = real_path(path), *folder, *name;
  if (real || !split_path(path, &folder, &name)) return real ? real : path;
  const char *target = links < MOST_LINKS ? link_target(path) : NULL;
  if (target) return resolve(*target == '/' ? target : passing("%s/%s", folder, target), links + 1);
  folder = resolve(folder, links);
  return passing("%s/%s", is_same(folder, "/") ? "" : folder, name);
}

/* Like `resolve`, but a link at the end is the place itself. */
static const char *resolve_entry(const char *named) {
  const char *path = reachable(AT_FDCWD, named), *folder, *name;
  return split_path(path, &folder, &name) ? passing("%s/%s", resolve(folder, 0), name) : path;
}

/* One call rules out links, where `resolve` takes several for each name that is missing. */
static bool may_have_link(const char *path) {
  enum { RESOLVE_WITHOUT_LINKS = 0x04 };
  struct {
    uint64_t flags, mode, resolve;
  } how = {O_PATH | O_CLOEXEC, 0, RESOLVE_WITHOUT_LINKS};
  int descriptor = (int)syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how);
  if (descriptor < 0) return errno != ENOENT;
  close(descriptor);
  return false;
}

/* Gives the entry of the innermost temporary folder that the place is, or is in. */
static const char *temporary_entry(const char *place) {
  size_t start = 0;
  FOR_EACH (folder, traced->temporary_folders)
    if (is_inside(folder, place) && place[strlen(folder)] && strlen(folder) >= start)
      start = strlen(folder) + 1;
  return start ? passing("%.*s", (int)(start + strcspn(place + start, "/")), place) : NULL;
}

static void gate_look_at(enum use use, const char *place) {
  if (!ask_kit || is_inside_any(traced->own_folders, place)) return;
  if (reveals_enclosure(use, place)) ask_once(QUESTION_SHARE, place);
  /* Such a list would show the files and the processes of other commands. */
  if (use == USE_READ && (is_same(place, "/proc") || has_text(traced->temporary_folders, place))) {
    ask_once(QUESTION_SHARE, place);
    return;
  }
  if (is_covered(place))
    log_covered(use == USE_READ || use == USE_LOOK ? ENCLOSURE_ENTRY_READ : ENCLOSURE_ENTRY_PROBE,
                place);
  const char *entry = traced->enclosure_log ? NULL : temporary_entry(place);
  if (entry && !has_text(traced->known_entries, entry)) ask_once(QUESTION_LOOK, entry);
}

static void gate_change(struct change change) {
  if (change.may_be_elsewhere) ask_once(QUESTION_SHARE, change.place);
  else if (is_inside_any(traced->own_folders, change.place)) return;
  else if (is_covered(change.place)) log_covered(ENCLOSURE_ENTRY_CHANGE, change.place);
  else ask_once(QUESTION_CHANGE, change.place);
}

/* Returns true if it has logged the use, for which it does not matter what was in the
 * file before. */
static bool is_covered_overwrite(enum use use, const char *subject) {
  if (use != USE_OVERWRITE || !traced->enclosure_log) return false;
  struct change change = change_by(use, subject);
  if (!change.place || change.may_be_elsewhere || !is_covered(change.place)) return false;
  /* A link on the way is something that it has found there. */
  if (may_have_link(reachable(AT_FDCWD, subject))) return false;
  log_covered(ENCLOSURE_ENTRY_PROBE, change.folder);
  log_covered(ENCLOSURE_ENTRY_OVERWRITE, change.place);
  return true;
}

void gate_link(const char *from, const char *to) {
  if (!traced->enclosure_log) return;
  const char *old_place = resolve_entry(from), *new_place = resolve_entry(to);
  if (!are_in_one_mount(old_place, new_place)) ask_once(QUESTION_SHARE, new_place);
}

void gate_unless_outside(const char *subject) {
  if (traced->enclosure_log) ask_once(QUESTION_SHARE, subject);
}

void gate_network(bool is_bind, uint64_t address) {
  if (!traced->enclosure_log) ask_once(QUESTION_NETWORK, "");
  else if (!stays_in_enclosure(is_bind, address)) ask_once(QUESTION_SHARE, "the network");
}

/* Most of a build's looks are at such places, which never lead to a temporary folder. */
static bool is_systems(const char *path) {
  const char *own_file = "/proc/self/fd/";
  if (starts_with(path, own_file)) return consists_of(path + strlen(own_file), DIGITS);
  return is_same(path, "/proc/self/exe") ||
         (is_inside_any(WORDS("/usr", "/lib", "/etc"), path) && !is_inside("/usr/tmp", path) &&
          !strstr(path, "../tmp") && !is_inside_any(traced->temporary_folders, path) &&
          !is_covered(path));
}

void gate_use(enum use use, const char *subject) {
  if (!ask_kit) return;
  if (use == USE_UNKNOWN) {
    ask_once(QUESTION_SHARE, subject);
    return;
  }
  bool is_look = use == USE_PROBE || use == USE_LOOK || use == USE_READ;
  if ((is_look && is_systems(subject) && !(use == USE_LOOK && traced->enclosure_log)) ||
      is_covered_overwrite(use, subject))
    return;
  /* A build looks at the same files thousands of times. A path in /proc depends on who names it. */
  long *seen = number_in(&harmless_uses, subject);
  if (is_look && *seen & 1L << use) return;
  const char *path = reachable(AT_FDCWD, subject);
  bool is_plain = !strstr(path, "/./") && !strstr(path, "/..") && !strstr(path, "//") &&
                  !ends_with(path, "/") && !ends_with(path, "/.");
  /* The path as it is spelt may itself be a link in a temporary folder. */
  if (is_plain) gate_look_at(use, path);
  if (!is_plain || may_have_link(path)) gate_look_at(use, resolve(path, 0));
  /* Waiting for an answer may have changed what is there, so this comes second. */
  struct change change = ask_kit ? change_by(use, subject) : (struct change){0};
  if (change.place) gate_change(change);
  else if (is_look && path == subject) *seen |= 1L << use;
}
