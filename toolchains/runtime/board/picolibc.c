/* What picolibc needs of a system. The host keeps the files, in the run's own folder. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

WEAK FILE *const stdin = &streams[0];
WEAK FILE *const stdout = &streams[1];
WEAK FILE *const stderr = &streams[2];

WEAK char **environ;

static void set_environment(char **variables) { environ = variables; }

static void start_library(void) {}

/* This is linked only if the case has called `on_exit`. */
WEAK void __call_exitprocs(int status, void *library);

static void run_library_handlers(int status) {
  if (__call_exitprocs) __call_exitprocs(status, 0);
}

/* The host answers with minus an error's number, and the classic numbers are the same on both sides. */
LOCAL long ask_setting_errno(int request, word a, word b, word c) {
  long result = ask_host(request, a, b, c);
  if (result >= 0) return result;
  errno = -result;
  return -1;
}

LOCAL word length_of(const volatile char *string) {
  word length = 0;
  while (string[length]) length++;
  return length;
}

WEAK int open(const char *name, int flags, ...) {
  word how = (flags & O_ACCMODE) | (flags & O_CREAT ? OPEN_CREATES : 0) |
             (flags & O_EXCL ? OPEN_ONLY_NEW : 0) | (flags & O_TRUNC ? OPEN_EMPTIES : 0) |
             (flags & O_APPEND ? OPEN_APPENDS : 0);
  return ask_setting_errno(OPEN, (word)name, length_of(name), how);
}

WEAK int close(int descriptor) { return ask_setting_errno(CLOSE, descriptor, 0, 0); }

WEAK ssize_t read(int descriptor, void *bytes, size_t size) {
  return ask_setting_errno(READ, descriptor, (word)bytes, size);
}

WEAK ssize_t write(int descriptor, const void *bytes, size_t size) {
  if (descriptor == 1 || descriptor == 2) return write_all(descriptor, bytes, size) + size;
  return ask_setting_errno(WRITE, descriptor, (word)bytes, size);
}

WEAK off_t lseek(int descriptor, off_t offset, int whence) {
  return ask_setting_errno(SEEK, descriptor, offset, whence);
}

WEAK int unlink(const char *name) {
  return ask_setting_errno(REMOVE, (word)name, length_of(name), 0);
}

WEAK int rename(const char *from, const char *to) {
  /* A request has room for three words, so the two lengths share one. */
  word lengths = length_of(from) << 16 | length_of(to);
  return ask_setting_errno(RENAME, (word)from, (word)to, lengths);
}

WEAK void *sbrk(ptrdiff_t change) {
  if (change > end_of_room - free_room) {
    errno = ENOMEM;
    return (void *)-1;
  }
  free_room += change;
  return free_room - change;
}

WEAK int gettimeofday(struct timeval *time, void *zone) {
  u32 now[2] = {0, 0};
  (void)zone;
  if (ask_setting_errno(TIME, (word)now, 0, 0) < 0) return -1;
  time->tv_sec = now[0];
  time->tv_usec = now[1];
  return 0;
}

WEAK clock_t times(struct tms *used) {
  long milliseconds = ask_host(TIME, 0, 0, 0);
  used->tms_utime = (u64)milliseconds * CLOCKS_PER_SEC / 1000;
  used->tms_stime = used->tms_cutime = used->tms_cstime = 0;
  return used->tms_utime;
}

WEAK pid_t getpid(void) { return 1; }

/* `raise` calls this for a signal that has no handler. */
WEAK int kill(pid_t process, int number) {
  (void)process;
  if (number != 0) die_of(number);
  return 0;
}
