#include "qemu-deaths.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "notices.h"
#include "tracee.h"

#define TRAP_NOTICE "Unhandled trap: 0x"

enum { FLOAT_TRAP = 0x21, DIVISION_TRAP = 0x28, BREAKPOINT = 0x101, SOFT_DIVISION_TRAP = 0x102 };

static int signal_of_trap(long trap) {
  if (trap == FLOAT_TRAP || trap == DIVISION_TRAP || trap == SOFT_DIVISION_TRAP) return SIGFPE;
  return trap == BREAKPOINT ? SIGTRAP : SIGILL;
}

/* qemu catches every signal, so its call is turned into one that restores this one's default. */
static void die_of(int signal) {
  const uint64_t default_action[4] = {0}, none_blocked = 0;
  uint64_t action = room_on_stack(sizeof default_action);
  if (!poke(action, default_action, sizeof default_action)) return;
  const uint64_t arguments[] = {(uint64_t)signal, action, 0, sizeof none_blocked};
  for (int index = 0; index < (int)COUNT_OF(arguments); index++)
    set_call_argument(index, arguments[index]);
  set_call_number(SYS_rt_sigaction);
  ptrace(PTRACE_SETSIGMASK, tracee_id(), (long)sizeof none_blocked, &none_blocked);
  syscall(SYS_tkill, tracee_id(), signal);
}

void die_if_trap_notice(void) {
  char text[TRAP_NOTICE_BYTES + TRAP_NOTICE_SPREAD + 1] = {0};
  size_t size = (size_t)call_argument(2);
  if (call_argument(0) == STDERR_FILENO && size < sizeof text &&
      peek(call_argument(1), text, size) && starts_with(text, TRAP_NOTICE))
    die_of(signal_of_trap(strtol(text + strlen(TRAP_NOTICE), NULL, 16)));
}

static bool maps_past_end_of_file(void) {
  FILE *maps = fopen(passing("/proc/%d/maps", tracee_id()), "re");
  uint64_t end, inode;
  char access, last_byte;
  bool does = false;
  while (maps && !does &&
         fscanf(maps, "%*x-%" SCNx64 " %c%*s %*x %*s %" SCNu64 "%*[^\n]", &end, &access, &inode) == 3)
    does = access == 'r' && inode != 0 && !peek(end - 1, &last_byte, 1);
  if (maps) fclose(maps);
  return does;
}

bool refuse_if_fatal_core(const char *path) {
  if (fnmatch("*/qemu_*.core", path, 0) != 0 || !maps_past_end_of_file()) return false;
  if (!fail_in_answer(EACCES)) fail_call(EACCES);
  return true;
}
