#include "enclose.h"

#include <fcntl.h>
#include <net/if.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../base/files.h"

static bool write_setting(const char *file, const char *text) {
  int descriptor = open(file, O_WRONLY | O_CLOEXEC);
  bool is_written = descriptor >= 0 && write_all(descriptor, text, strlen(text));
  close_and_forget(&descriptor);
  return is_written;
}

/* Any user but root needs a namespace of users too, in which it keeps its own ids. */
static bool make_namespaces(void) {
  unsigned user = geteuid(), group = getegid();
  if (user == 0) return unshare(CLONE_NEWNS | CLONE_NEWNET) == 0;
  return unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET) == 0 &&
         write_setting("/proc/self/setgroups", "deny") &&
         write_setting("/proc/self/uid_map", passing("%u %u 1", user, user)) &&
         write_setting("/proc/self/gid_map", passing("%u %u 1", group, group));
}

static bool start_loopback(void) {
  struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};
  int any = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  bool is_up = any >= 0 && ioctl(any, SIOCSIFFLAGS, &request) == 0;
  close_and_forget(&any);
  return is_up;
}

static bool cover_folders(struct texts places, struct texts covers) {
  /* One mount may hide the source of the next, so all are opened first. */
  int *sources = passing_memory(resize(NULL, (covers.count + 1) * sizeof *sources));
  for (size_t at = 0; at < covers.count; at++)
    sources[at] = open(covers.items[at], O_PATH | O_CLOEXEC);
  bool is_done = mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
  for (size_t at = 0; at < covers.count; at++) {
    const char *source = passing("/proc/self/fd/%d", sources[at]);
    is_done = is_done && mount(source, places.items[at], NULL, MS_BIND | MS_REC, NULL) == 0;
    close_and_forget(&sources[at]);
  }
  return is_done;
}

bool enclose(const struct command *command) {
  return make_namespaces() && start_loopback() &&
         cover_folders(command->covered_folders, command->covers);
}
