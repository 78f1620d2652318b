#include "processes.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "files.h"

const char *status_of(pid_t pid) { return read_file(passing("/proc/%d/status", pid)).bytes; }

static unsigned long long field_in_base(const char *status, const char *field, int base) {
  const char *label = passing("\n%s:", field);
  const char *line = status ? strstr(status, label) : NULL;
  return line ? strtoull(line + strlen(label), NULL, base) : 0;
}

unsigned long long status_number(const char *status, const char *field) {
  return field_in_base(status, field, 10);
}

bool status_has_signal(const char *status, const char *field, int signal) {
  return field_in_base(status, field, 16) >> (signal - 1) & 1;
}

/* Lists a folder of /proc whose entries are numbers. */
static struct ids ids_in(const char *path) {
  struct buffer ids = {0};
  DIR *folder = opendir(path);
  for (struct dirent *entry; folder && (entry = readdir(folder));) {
    int id = atoi(entry->d_name);
    if (consists_of(entry->d_name, DIGITS)) append(&ids, &id, sizeof id);
  }
  if (folder) closedir(folder);
  return (struct ids){passing_memory(ids.bytes), ids.size / sizeof(pid_t)};
}

struct ids own_descriptors(void) {
  struct ids listed = ids_in("/proc/self/fd"), open = {listed.items, 0};
  /* The list also has the descriptor through which it was read. */
  for (size_t at = 0; at < listed.count; at++)
    if (fcntl(listed.items[at], F_GETFD) >= 0) open.items[open.count++] = listed.items[at];
  return open;
}

static void add_children(struct buffer *found, pid_t parent) {
  /* Most kernels list each thread's children, which is far quicker than a search of
   * every process. */
  if (exists("/proc/thread-self/children")) {
    struct ids threads = ids_in(passing("/proc/%d/task", parent));
    for (size_t at = 0; at < threads.count; at++) {
      char *list = read_file(passing("/proc/%d/task/%d/children", parent, threads.items[at])).bytes;
      for (pid_t child; list && (child = (pid_t)strtol(list, &list, 10)) > 0;)
        append(found, &child, sizeof child);
    }
    return;
  }
  struct ids all = ids_in("/proc");
  for (size_t at = 0; at < all.count; at++)
    if ((pid_t)status_number(status_of(all.items[at]), "PPid") == parent)
      append(found, &all.items[at], sizeof(pid_t));
}

struct ids children_of(pid_t parent) {
  struct buffer found = {0};
  add_children(&found, parent);
  return (struct ids){passing_memory(found.bytes), found.size / sizeof(pid_t)};
}

struct ids descendants_of(pid_t ancestor) {
  struct buffer found = {0};
  add_children(&found, ancestor);
  for (size_t at = 0; at < found.size; at += sizeof(pid_t)) {
    pid_t member;
    memcpy(&member, found.bytes + at, sizeof member);
    add_children(&found, member);
  }
  return (struct ids){passing_memory(found.bytes), found.size / sizeof(pid_t)};
}

void signal_descendants(pid_t ancestor, int signal) {
  struct ids family = descendants_of(ancestor);
  for (size_t at = 0; at < family.count; at++) kill(family.items[at], signal);
}

void limit_core(pid_t pid, long long bytes) {
  struct rlimit limit;
  if (prlimit(pid, RLIMIT_CORE, NULL, &limit) != 0) return;
  limit.rlim_cur = (rlim_t)bytes < limit.rlim_max ? (rlim_t)bytes : limit.rlim_max;
  prlimit(pid, RLIMIT_CORE, &limit, NULL);
}

bool run_tool(struct texts words) {
  pid_t pid;
  int status;
  char *no_variables[] = {NULL};
  return posix_spawnp(&pid, words.items[0], NULL, NULL, (char **)words.items, no_variables) == 0 &&
         waitpid(pid, &status, 0) == pid && status == 0;
}
