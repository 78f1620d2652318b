#include "notices.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../base/files.h"
#include "tracee.h"
#include "uses.h"

bool can_be_noticed(const struct call *call) {
  return call->kind == CALL_LOOKS || call->kind == CALL_OPENS;
}

/* Only on x86-64 can a tracer keep a signal from making a noticed call fail. */
#if defined __x86_64__ && defined SECCOMP_ADDFD_FLAG_SEND

/* These are newer than the headers of some systems whose kernels have them. */
#define WAIT_KILLABLE_RECEIVE (1u << 5)
#define SET_NOTICE_FLAGS SECCOMP_IOW(4, __u64)
#define WAKE_ON_SAME_CORE 1ul

static int notice_queue = -1;
static struct seccomp_notif notice;
static bool is_answering;

/* A message of one byte, which may carry a descriptor. */
struct parcel {
  char byte;
  struct iovec content;
  _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
  struct msghdr header;
};

static struct msghdr *header_of(struct parcel *parcel, bool has_descriptor) {
  parcel->content = (struct iovec){&parcel->byte, 1};
  parcel->header = (struct msghdr){.msg_iov = &parcel->content,
                                   .msg_iovlen = 1,
                                   .msg_control = parcel->control,
                                   .msg_controllen = has_descriptor ? sizeof parcel->control : 0};
  return &parcel->header;
}

bool start_notices(const struct sock_fprog *filter, int to_tracer) {
  unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | WAIT_KILLABLE_RECEIVE;
  int queue = filter ? (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, filter) : -1;
  struct parcel parcel = {0};
  struct cmsghdr *rights = CMSG_FIRSTHDR(header_of(&parcel, queue >= 0));
  if (rights) {
    *rights = (struct cmsghdr){CMSG_LEN(sizeof queue), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), &queue, sizeof queue);
  }
  if (sendmsg(to_tracer, &parcel.header, 0) < 0) die("sendmsg");
  return queue >= 0;
}

void receive_notices(int from_child) {
  struct parcel parcel = {0};
  if (recvmsg(from_child, header_of(&parcel, true), MSG_CMSG_CLOEXEC) <= 0) return;
  struct cmsghdr *rights = CMSG_FIRSTHDR(&parcel.header);
  if (!rights) return;
  memcpy(&notice_queue, CMSG_DATA(rights), sizeof notice_queue);
  ioctl(notice_queue, SET_NOTICE_FLAGS, WAKE_ON_SAME_CORE);
}

void answer_notice(void) {
  memset(&notice, 0, sizeof notice);
  /* This fails if a signal has just taken the thread out of its call. */
  if (ioctl(notice_queue, SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) return;
  select_noticed_tracee((pid_t)notice.pid, notice.data.args);
  is_answering = true;
  on_file_call(call_numbered(notice.data.nr));
  struct seccomp_notif_resp answer = {.id = notice.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  if (is_answering) ioctl(notice_queue, SECCOMP_IOCTL_NOTIF_SEND, &answer);
  is_answering = false;
}

int notice_descriptor(void) { return notice_queue; }

bool open_in_answer(const char *file, uint64_t flags) {
  if (!is_answering) return false;
  int descriptor = open(file, O_RDONLY | O_CLOEXEC);
  struct seccomp_notif_addfd answer = {notice.id, SECCOMP_ADDFD_FLAG_SEND, (uint32_t)descriptor, 0,
                                       flags & O_CLOEXEC};
  is_answering = ioctl(notice_queue, SECCOMP_IOCTL_NOTIF_ADDFD, &answer) < 0;
  close_and_forget(&descriptor);
  return true;
}

bool fail_in_answer(int error) {
  if (!is_answering) return false;
  ioctl(notice_queue, SECCOMP_IOCTL_NOTIF_SEND,
        &(struct seccomp_notif_resp){.id = notice.id, .error = -error});
  is_answering = false;
  return true;
}

/* To open a named pipe can take any time, so a signal must be able to end that call. */
static bool can_block(const struct call *call) {
  if (call->kind != CALL_OPENS) return false;
  const char *path = path_in_call(call->paths[0].folder_index, call->paths[0].path_index);
  struct stat facts;
  return path && stat(reachable(AT_FDCWD, path), &facts) == 0 && S_ISFIFO(facts.st_mode);
}

void restart_noticed_call(pid_t tid) {
  if (notice_queue < 0 || !select_tracee(tid) || !is_call_interrupted()) return;
  const struct call *call = call_numbered(call_number());
  if (call && can_be_noticed(call) && !can_block(call)) restart_call_after_signal();
}

#else

bool start_notices(const struct sock_fprog *filter, int to_tracer) {
  (void)filter, (void)to_tracer;
  return false;
}

void receive_notices(int from_child) { (void)from_child; }
int notice_descriptor(void) { return -1; }
void answer_notice(void) {}
void restart_noticed_call(pid_t tid) { (void)tid; }

bool open_in_answer(const char *file, uint64_t flags) {
  (void)file, (void)flags;
  return false;
}

bool fail_in_answer(int error) {
  (void)error;
  return false;
}

#endif
