#include "enclosed.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../base/files.h"
#include "../base/processes.h"
#include "../base/table.h"
#include "call-numbers.h"
#include "trace-log.h"
#include "tracee.h"

static int enclosure_log;
static struct table logged_places, own_ports;

/* All the commands of one enclosure add to this file, so it has their uses in order. */
bool start_enclosure_log(void) {
  if (!traced->enclosure_log) return true;
  return (enclosure_log = open(traced->enclosure_log, O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0;
}

/* Gives the index of the innermost of the `coveredFolders` that holds the place, or -1. */
static long mount_of(const char *place) {
  long found = -1;
  for (size_t at = 0; at < traced->covered_folders.count; at++)
    if (is_inside(traced->covered_folders.items[at], place)) found = (long)at;
  return found;
}

bool is_covered(const char *place) {
  long at = mount_of(place);
  return at >= 0 && !is_same(traced->covered_folders.items[at], traced->covers.items[at]);
}

bool are_in_one_mount(const char *place, const char *other) {
  return mount_of(place) == mount_of(other);
}

/* Without root, another user's file seems to be nobody's. Shells and loaders look at the system's
 * programs and folders all the time, though not to learn whose those are. */
static bool has_false_owner(const char *place) {
  struct stat facts;
  if (geteuid() == 0 || lstat(place, &facts) != 0 || S_ISCHR(facts.st_mode)) return false;
  bool is_searched = facts.st_mode & S_IXOTH && is_inside_any(WORDS("/usr", "/lib", "/bin"), place);
  /* Only the owner may open a file in this way, which settles it for a user who is nobody too. */
  errno = 0;
  int as_owner = S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode)
                     ? open(place, O_RDONLY | O_NOATIME | O_CLOEXEC)
                     : -1;
  bool is_own =
      facts.st_uid == geteuid() && facts.st_gid == getegid() && (as_owner >= 0 || errno != EPERM);
  close_and_forget(&as_owner);
  return !is_searched && !is_own;
}

bool reveals_enclosure(enum use use, const char *place) {
  if (!traced->enclosure_log) return false;
  /* Version control knows each file by its inode, which a copy does not have. */
  struct texts parts = WORDS("/.git/", "/.hg/", "/.svn/");
  FOR_EACH (part, parts)
    if (strstr(passing("%s/", place), part)) return true;
  if (is_inside("/sys", place)) return strstr(place, "/net") != NULL;
  if (is_inside("/proc", place))
    return strstr(place, "/net") || strstr(place, "/mount") || strstr(place, "id_map") ||
           strstr(place, "/ns/");
  return use == USE_LOOK && has_false_owner(place);
}

void log_covered(enum enclosure_entry kind, const char *place) {
  long *logged = number_in(&logged_places, place);
  if (*logged & 1L << kind) return;
  *logged |= 1L << kind;
  if (!write_words(enclosure_log, kind, 0, WORDS(place))) _exit(EXIT_FAILURE);
}

/* Such a socket can take a port on which an earlier connection has only just closed. */
static bool reuses_address(int tracees_socket) {
  int process =
      (int)syscall(SYS_pidfd_open, (pid_t)status_number(status_of(tracee_id()), "Tgid"), 0);
  int copy = (int)syscall(SYS_pidfd_getfd, process, tracees_socket, 0), is_on = 0;
  getsockopt(copy, SOL_SOCKET, SO_REUSEADDR, &is_on, &(socklen_t){sizeof is_on});
  close_and_forget(&copy);
  close_and_forget(&process);
  return is_on;
}

static bool is_open_here(unsigned port) {
  long *is_known = number_in(&own_ports, passing("%u", port));
  struct texts tables = WORDS("tcp", "tcp6", "udp", "udp6");
  FOR_EACH (name, tables) {
    /* A row starts like "0: 0100007F:1F90 ", with the socket's own address and port. */
    char *row = *is_known ? NULL : read_file(passing("/proc/self/net/%s", name)).bytes;
    while (row && (row = strstr(row, ": ")) && (row = strchr(row + 1, ':')))
      *is_known |= strtoul(row + 1, &row, 16) == port;
  }
  return *is_known;
}

static bool is_this_machine(uint32_t address) {
  return address == INADDR_ANY || address >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

bool stays_in_enclosure(bool is_bind, uint64_t address) {
  struct sockaddr_in four;
  struct sockaddr_in6 six;
  if (!peek(address, &four, sizeof four)) return false;
  bool is_local = four.sin_family == AF_INET ? is_this_machine(ntohl(four.sin_addr.s_addr))
                                             : peek(address, &six, sizeof six) &&
                                                   (IN6_IS_ADDR_LOOPBACK(&six.sin6_addr) ||
                                                    IN6_IS_ADDR_UNSPECIFIED(&six.sin6_addr));
  unsigned port = ntohs(four.sin_port);
  if (!is_local || !is_bind) return is_local && is_open_here(port);
  /* In a namespace of its own, even a user who may not open a low port could. */
  if (port > 0 && port < IPPORT_RESERVED) return false;
  bool reuses = port > 0 && reuses_address((int)call_argument(0));
  if (port > 0)
    log_covered(reuses ? ENCLOSURE_ENTRY_REBIND : ENCLOSURE_ENTRY_BIND, passing("%u", port));
  return true;
}
