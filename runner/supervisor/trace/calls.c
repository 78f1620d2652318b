#include "calls.h"

#include "tracee.h"

#define PATH(use, index) \
  { USE_##use, NO_ARGUMENT, index }
#define PATH_AT(use, index) \
  { USE_##use, index, index + 1 }
#define DESCRIPTOR(use) \
  { USE_##use, 0, NO_ARGUMENT }
#define FILE_CALL(name, kind, ...)                     \
  {                                                    \
    SYS_##name, #name, CALL_##kind, 0, { __VA_ARGS__ } \
  }
#define STAT_CALL(name, flags_index)                                 \
  {                                                                  \
    SYS_##name, #name, CALL_LOOKS, flags_index, { PATH_AT(LOOK, 0) } \
  }
#define OTHER_CALL(name, kind, index)                        \
  {                                                          \
    SYS_##name, #name, CALL_##kind, index, { PATH(NONE, 0) } \
  }
#define SYSTEM_CALL(name) OTHER_CALL(name, USES_SYSTEM, 0)

const struct call CALLS[] = {
    FILE_CALL(openat, OPENS, PATH_AT(READ, 0)),
#ifdef __x86_64__
    FILE_CALL(open, OPENS, PATH(READ, 0)),
    FILE_CALL(stat, LOOKS, PATH(LOOK, 0)),
    FILE_CALL(lstat, LOOKS, PATH(LOOK, 0)),
    FILE_CALL(access, LOOKS, PATH(PROBE, 0)),
    FILE_CALL(readlink, LOOKS, PATH(PROBE, 0)),
    FILE_CALL(creat, CHANGES, PATH(WRITE, 0)),
    FILE_CALL(mkdir, CHANGES, PATH(CREATE, 0)),
    FILE_CALL(mknod, CHANGES, PATH(CREATE, 0)),
    FILE_CALL(symlink, CHANGES, PATH(CREATE, 1)),
    FILE_CALL(link, CHANGES, PATH(READ, 0), PATH(CREATE, 1)),
    FILE_CALL(rmdir, CHANGES, PATH(REMOVE, 0)),
    FILE_CALL(unlink, CHANGES, PATH(REMOVE, 0)),
    FILE_CALL(rename, CHANGES, PATH(READ, 0), PATH(REMOVE, 0), PATH(MOVE, 1)),
    FILE_CALL(chmod, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(chown, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(lchown, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(utime, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(utimes, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(futimesat, CHANGES, PATH_AT(ALTER, 0)),
#endif
#if defined __x86_64__ || defined __aarch64__
    FILE_CALL(openat2, OPENS_BY_STRUCTURE, PATH_AT(READ, 0)),
    STAT_CALL(newfstatat, 3),
    STAT_CALL(statx, 2),
    FILE_CALL(faccessat, LOOKS, PATH_AT(PROBE, 0)),
    FILE_CALL(faccessat2, LOOKS, PATH_AT(PROBE, 0)),
    FILE_CALL(chdir, LOOKS, PATH(PROBE, 0)),
    FILE_CALL(readlinkat, LOOKS, PATH_AT(PROBE, 0)),
    FILE_CALL(getxattr, LOOKS, PATH(LOOK, 0)),
    FILE_CALL(lgetxattr, LOOKS, PATH(LOOK, 0)),
    FILE_CALL(listxattr, LOOKS, PATH(LOOK, 0)),
    FILE_CALL(llistxattr, LOOKS, PATH(LOOK, 0)),
    FILE_CALL(truncate, CHANGES, PATH(WRITE, 0)),
    FILE_CALL(mkdirat, CHANGES, PATH_AT(CREATE, 0)),
    FILE_CALL(mknodat, CHANGES, PATH_AT(CREATE, 0)),
    FILE_CALL(symlinkat, CHANGES, PATH_AT(CREATE, 1)),
    FILE_CALL(linkat, CHANGES, PATH_AT(READ, 0), PATH_AT(CREATE, 2)),
    FILE_CALL(unlinkat, CHANGES, PATH_AT(REMOVE, 0)),
    FILE_CALL(renameat, CHANGES, PATH_AT(READ, 0), PATH_AT(REMOVE, 0), PATH_AT(MOVE, 2)),
    FILE_CALL(renameat2, CHANGES, PATH_AT(READ, 0), PATH_AT(REMOVE, 0), PATH_AT(MOVE, 2)),
    FILE_CALL(fchmod, CHANGES, DESCRIPTOR(ALTER)),
    FILE_CALL(fchmodat, CHANGES, PATH_AT(ALTER, 0)),
    FILE_CALL(fchmodat2, CHANGES, PATH_AT(ALTER, 0)),
    FILE_CALL(fchown, CHANGES, DESCRIPTOR(ALTER)),
    FILE_CALL(fchownat, CHANGES, PATH_AT(ALTER, 0)),
    FILE_CALL(utimensat, CHANGES, PATH_AT(ALTER, 0)),
    FILE_CALL(setxattr, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(lsetxattr, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(fsetxattr, CHANGES, DESCRIPTOR(ALTER)),
    FILE_CALL(setxattrat, CHANGES, PATH_AT(ALTER, 0)),
    FILE_CALL(removexattr, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(lremovexattr, CHANGES, PATH(ALTER, 0)),
    FILE_CALL(fremovexattr, CHANGES, DESCRIPTOR(ALTER)),
    FILE_CALL(removexattrat, CHANGES, PATH_AT(ALTER, 0)),
    FILE_CALL(flock, LOCKS, DESCRIPTOR(ALTER)),
    OTHER_CALL(connect, CONNECTS, 1),
    OTHER_CALL(sendto, CONNECTS, 4),
    OTHER_CALL(sendmsg, SENDS_MESSAGE, 1),
    OTHER_CALL(sendmmsg, SENDS_MESSAGE, 1),
    OTHER_CALL(bind, BINDS, 1),
    OTHER_CALL(kill, SIGNALS, 1),
    OTHER_CALL(tkill, SIGNALS, 1),
    OTHER_CALL(tgkill, SIGNALS, 2),
    OTHER_CALL(rt_sigqueueinfo, SIGNALS, 1),
    SYSTEM_CALL(pidfd_send_signal),
    SYSTEM_CALL(shmget),
    SYSTEM_CALL(shmat),
    SYSTEM_CALL(shmctl),
    SYSTEM_CALL(semget),
    SYSTEM_CALL(semop),
    SYSTEM_CALL(semctl),
    SYSTEM_CALL(semtimedop),
    SYSTEM_CALL(msgget),
    SYSTEM_CALL(msgsnd),
    SYSTEM_CALL(msgrcv),
    SYSTEM_CALL(msgctl),
    SYSTEM_CALL(mq_open),
    SYSTEM_CALL(mq_unlink),
    SYSTEM_CALL(mount),
    SYSTEM_CALL(umount2),
#endif
};

const size_t CALL_COUNT = COUNT_OF(CALLS);

const struct call *call_numbered(long number) {
  for (size_t at = 0; at < CALL_COUNT; at++)
    if (CALLS[at].number == number) return &CALLS[at];
  return NULL;
}
