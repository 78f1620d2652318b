#include "tracee.h"

#include <elf.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <unistd.h>

#include "../base/files.h"

#if defined __x86_64__ && defined __LP64__
const uint32_t NATIVE_ARCH = AUDIT_ARCH_X86_64;
static struct user_regs_struct registers;
#define NUMBER_REGISTER registers.orig_rax
#define RESULT_REGISTER registers.rax
#define STACK_REGISTER registers.rsp
static unsigned long long *argument_register(int index) {
  static unsigned long long *const IN_ORDER[] = {&registers.rdi, &registers.rsi, &registers.rdx,
                                                 &registers.r10, &registers.r8,  &registers.r9};
  return IN_ORDER[index];
}
#else
#if defined __aarch64__
const uint32_t NATIVE_ARCH = AUDIT_ARCH_AARCH64;
static struct user_regs_struct registers;
#else
const uint32_t NATIVE_ARCH = 0;
static struct {
  unsigned long long regs[9], sp;
} registers;
#endif
#define NUMBER_REGISTER registers.regs[8]
#define RESULT_REGISTER registers.regs[0]
#define STACK_REGISTER registers.sp
static unsigned long long *argument_register(int index) { return &registers.regs[index]; }
#endif

enum {
  /* A function may use some bytes below the stack pointer. */
  RED_ZONE = 256,
  STACK_ALIGNMENT = 16,
  MOST_ARGUMENTS = 6,
  /* No read crosses a multiple of this, since the next page may not be mapped. */
  SMALLEST_PAGE = 4096,
  BLOCK_BYTES = 1024,
  OPEN_MEMORIES = 64,
};

static pid_t tracee;

/* The block that was read last. A program's arguments and variables lie side by side. */
static struct {
  bool is_valid;
  uint64_t address;
  size_t size;
  char bytes[BLOCK_BYTES];
} block;

static bool move_registers(bool is_write) {
  struct iovec place = {&registers, sizeof registers};
  return ptrace(is_write ? PTRACE_SETREGSET : PTRACE_GETREGSET, tracee, (long)NT_PRSTATUS,
                &place) == 0;
}

bool select_tracee(pid_t tid) {
  tracee = tid;
  block.is_valid = false;
  return move_registers(false);
}

void select_noticed_tracee(pid_t tid, const unsigned long long *arguments) {
  tracee = tid;
  block.is_valid = false;
  for (int index = 0; index < MOST_ARGUMENTS; index++) *argument_register(index) = arguments[index];
}

#if defined __x86_64__ && defined __LP64__
/* The kernel's own results for a call that it restarts only under SA_RESTART, and always. */
enum { RESTART_IF_ASKED = -512, RESTART_ALWAYS = -513 };

bool is_call_interrupted(void) { return (long long)registers.rax == RESTART_IF_ASKED; }

void restart_call_after_signal(void) {
  registers.rax = (unsigned long long)RESTART_ALWAYS;
  move_registers(true);
}
#endif

pid_t tracee_id(void) { return tracee; }
long call_number(void) { return (long)NUMBER_REGISTER; }
uint64_t call_argument(int index) { return *argument_register(index); }

void set_call_argument(int index, uint64_t value) {
  *argument_register(index) = value;
  move_registers(true);
}

void set_call_number(int number) {
#if defined __x86_64__ && defined __LP64__
  registers.orig_rax = (unsigned long long)number;
#else
  ptrace(PTRACE_SETREGSET, tracee, (long)NT_ARM_SYSTEM_CALL,
         &(struct iovec){&number, sizeof number});
#endif
  move_registers(true);
}

void fail_call(int error) {
  RESULT_REGISTER = (unsigned long long)-error;
  set_call_number(-1);
}

uint64_t room_on_stack(size_t size) {
  return (STACK_REGISTER - RED_ZONE - size) & ~(uint64_t)(STACK_ALIGNMENT - 1);
}

/* A thread's memory stays open until another thread needs its place here. */
static struct open_memory {
  pid_t tid;
  int descriptor;
} memories[OPEN_MEMORIES];

void forget_memory_of(pid_t tid) {
  struct open_memory *memory = &memories[tid % OPEN_MEMORIES];
  if (memory->tid) close(memory->descriptor);
  memory->tid = 0;
}

static int tracee_memory(void) {
  struct open_memory *memory = &memories[tracee % OPEN_MEMORIES];
  if (memory->tid == tracee) return memory->descriptor;
  forget_memory_of(tracee);
  memory->descriptor = open(passing("/proc/%d/mem", tracee), O_RDWR | O_CLOEXEC);
  if (memory->descriptor >= 0) memory->tid = tracee;
  return memory->descriptor;
}

bool is_tracee_readable(void) { return tracee_memory() >= 0; }

static ssize_t move_bytes(bool is_write, uint64_t address, void *bytes, size_t size) {
  return is_write ? pwrite(tracee_memory(), bytes, size, (off_t)address)
                  : pread(tracee_memory(), bytes, size, (off_t)address);
}

static bool move_all_bytes(bool is_write, uint64_t address, void *bytes, size_t size) {
  ssize_t moved = move_bytes(is_write, address, bytes, size);
  /* That memory is gone: another thread has started a program, and taken this thread's id. */
  if (moved == 0) {
    forget_memory_of(tracee);
    moved = move_bytes(is_write, address, bytes, size);
  }
  return moved == (ssize_t)size;
}

/* Gives the bytes from an address to the end of its block, and how many those are. */
static const char *rest_of_block(uint64_t address, size_t *size) {
  if (!block.is_valid || address - block.address >= block.size) {
    size_t left_in_page = SMALLEST_PAGE - address % SMALLEST_PAGE;
    block.address = address;
    block.size = left_in_page < BLOCK_BYTES ? left_in_page : BLOCK_BYTES;
    block.is_valid = move_all_bytes(false, address, block.bytes, block.size);
  }
  *size = block.size - (size_t)(address - block.address);
  return block.is_valid ? block.bytes + (address - block.address) : NULL;
}

bool peek(uint64_t address, void *bytes, size_t size) {
  for (size_t done = 0, got; done < size; done += got) {
    const char *piece = rest_of_block(address + done, &got);
    if (!piece) return false;
    if (got > size - done) got = size - done;
    memcpy((char *)bytes + done, piece, got);
  }
  return true;
}

bool poke(uint64_t address, const void *bytes, size_t size) {
  block.is_valid = false;
  return move_all_bytes(true, address, (void *)bytes, size);
}

char *peek_text(uint64_t address) {
  struct buffer text = {0};
  const char *piece;
  for (size_t size; (piece = rest_of_block(address + text.size, &size));) {
    size_t length = strnlen(piece, size);
    append(&text, piece, length);
    if (length < size) break;
  }
  passing_memory(text.bytes);
  return piece ? text.bytes : NULL;
}

const char *reachable(int folder, const char *path) {
  static const struct {
    const char *given, *meant;
  } OWN_PLACES[] = {
      {"/dev/stdout", "/fd/1"}, {"/dev/stderr", "/fd/2"},  {"/dev/fd", "/fd"},
      {"/proc/self", ""},       {"/proc/thread-self", ""},
  };
  if (*path != '/') {
    const char *base = folder == AT_FDCWD ? "cwd" : passing("fd/%d", folder);
    return passing("/proc/%d/%s%s%s", tracee, base, *path ? "/" : "", path);
  }
  for (size_t at = 0; at < COUNT_OF(OWN_PLACES); at++)
    if (is_inside(OWN_PLACES[at].given, path))
      return passing("/proc/%d%s%s", tracee, OWN_PLACES[at].meant,
                     path + strlen(OWN_PLACES[at].given));
  return path;
}

const char *tracee_link(const char *name) {
  const char *target = link_target(passing("/proc/%d/%s", tracee, name));
  return target ? target : "";
}

const char *path_in_call(int folder_index, int path_index) {
  bool has_path = path_index != NO_ARGUMENT && call_argument(path_index);
  const char *path = has_path ? peek_text(call_argument(path_index)) : "";
  if (!path || *path == '/') return path;
  int folder = folder_index == NO_ARGUMENT ? AT_FDCWD : (int)call_argument(folder_index);
  const char *base = link_target(reachable(folder, ""));
  /* The call fails if its descriptor is not open, and a pipe or a socket is no file. */
  if (!base || *base != '/') return "/dev/null";
  return *path ? passing("%s/%s", base, path) : base;
}
