/* What each program and library of a project links for --coverage. It makes its own system calls,
 * since a test may mock `open` or `write`. Its files go to KIT_TALLY_FOLDER, if that exists:
 *
 *   PID.ID        the tallies of one start of the program, and of its forks
 *   programs/ID   a copy of the program, which a test may replace or remove before kit-rt looks */
#define _GNU_SOURCE
#include <fcntl.h>
#include <link.h>
#include <sys/syscall.h>

#include "base.h"

OPTIMIZE(off)
#include "system.c"
#include "tallies.c"

/* The C library may be absent, or linked statically without this. */
#pragma weak dl_iterate_phdr

enum { LONGEST_PATH = 4200, WANTS_TIME_INODE_AND_SIZE = 0x380 };
/* Where those lie among the 64-bit words of a `struct statx`. */
enum { STATX_WORDS = 32, INODE = 4, SIZE = 5, CHANGE_SECONDS = 12, CHANGE_NANOSECONDS = 13 };

LOCAL char *append(volatile char *end, const char *text) {
  while ((*end = *text++)) end++;
  return (char *)end;
}

LOCAL char *append_hex(char *end, u64 number) {
  for (int digit = 0; digit < 16; digit++, number <<= 4) *end++ = "0123456789abcdef"[number >> 60];
  return append(end, "");
}

/* Finds the path of the library that holds this code. The program itself has an empty one. */
LOCAL int find_own_path(struct dl_phdr_info *module, size_t size, void *found) {
  (void)size;
  for (int at = 0; at < module->dlpi_phnum; at++) {
    const ElfW(Phdr) *segment = &module->dlpi_phdr[at];
    word offset = (word)&tallies - module->dlpi_addr - segment->p_vaddr;
    if (segment->p_type != PT_LOAD || offset >= segment->p_memsz) continue;
    if (module->dlpi_name && *module->dlpi_name) *(const char **)found = module->dlpi_name;
    return 1;
  }
  return 0;
}

LOCAL long open_file(const char *path, int flags) {
  return SYSTEM_CALL(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0666);
}

/* The copy gets its name only once it is whole, as another test may be reading it. */
LOCAL void keep_copy(int program, const char *id) {
  static char path[LONGEST_PATH], draft[LONGEST_PATH];
  append(append(path, KIT_TALLY_FOLDER "/programs/"), id);
  if (SYSTEM_CALL(SYS_faccessat, AT_FDCWD, path) == 0) return;
  append_hex(append(draft, path), SYSTEM_CALL(SYS_GETPID));
  long copy = open_file(draft, O_WRONLY | O_CREAT | O_EXCL), sent;
  if (copy < 0) return;
#ifdef SYS_sendfile64
#define SYS_sendfile_any SYS_sendfile64
#else
#define SYS_sendfile_any SYS_sendfile
#endif
  while ((sent = SYSTEM_CALL(SYS_sendfile_any, copy, program, 0, 1 << 30)) > 0) continue;
  SYSTEM_CALL(SYS_CLOSE, copy);
  if (sent == 0) SYSTEM_CALL(SYS_linkat, AT_FDCWD, draft, AT_FDCWD, path);
  SYSTEM_CALL(SYS_unlinkat, AT_FDCWD, draft);
}

/* A partial link can bring this object in twice, and only one copy may count. */
WEAK HIDDEN char __kit_is_counting;

__attribute__((constructor(1))) static void start_counting(void) {
  static char id[4 * 16 + 1], path[LONGEST_PATH];
  static u64 facts[STATX_WORDS];
  if (__kit_is_counting || SYSTEM_CALL(SYS_faccessat, AT_FDCWD, KIT_TALLY_FOLDER) != 0) return;
  __kit_is_counting = 1;
  const char *own_path = "/proc/self/exe";
  if (dl_iterate_phdr) dl_iterate_phdr(find_own_path, &own_path);
  long program = open_file(own_path, O_RDONLY);
  if (program >= 0) {
    SYSTEM_CALL(SYS_statx, program, "", AT_EMPTY_PATH, WANTS_TIME_INODE_AND_SIZE, facts);
    char *end = append_hex(append_hex(id, facts[INODE]), facts[SIZE]);
    append_hex(append_hex(end, facts[CHANGE_SECONDS]), facts[CHANGE_NANOSECONDS]);
    if (facts[SIZE]) keep_copy(program, id);
    SYSTEM_CALL(SYS_CLOSE, program);
  }
  char *end = append_hex(append(path, KIT_TALLY_FOLDER "/"), SYSTEM_CALL(SYS_GETPID));
  append(append(end, "."), id);
  long file = open_file(path, O_RDWR | O_CREAT);
  if (file < 0) return;
  attach_tallies(file, 0);
  SYSTEM_CALL(SYS_CLOSE, file);
}

__attribute__((destructor(1))) static void finish_counting(void) { add_to_tally(); }

/* `_exit` runs no destructors, so it finds each library's function by a note. An exported symbol
 * would not do: a version script may hide it, and a project's test may list the exports. */
__attribute__((used)) static void (*const __kit_tally_adder)(void) = add_to_tally;

struct adder_note {
  ElfW(Nhdr) header;
  u32 name;
  int distance;
};
enum { ADDER_NOTE = 0x6b697472 };

__asm__(".pushsection .note.kit-rt, \"a\", %note\n"
        ".balign 4\n"
        ".long 4, 4, 0x6b697472\n"
        ".asciz \"kit\"\n"
        ".long __kit_tally_adder - .\n"
        ".popsection\n");

LOCAL int add_for_module(struct dl_phdr_info *module, size_t size, void *unused) {
  (void)size, (void)unused;
  for (int at = 0; at < module->dlpi_phnum; at++) {
    const ElfW(Phdr) *segment = &module->dlpi_phdr[at];
    if (segment->p_type != PT_NOTE || segment->p_align != 4) continue;
    word next = module->dlpi_addr + segment->p_vaddr, end = next + segment->p_memsz;
    while (next < end) {
      struct adder_note *note = (struct adder_note *)next;
      if (note->header.n_type == ADDER_NOTE)
        (*(void (**)(void))((word)&note->distance + note->distance))();
      next += sizeof note->header + ALIGN_UP(note->header.n_namesz, 4) +
              ALIGN_UP(note->header.n_descsz, 4);
    }
  }
  return 0;
}

WEAK void __real__exit(int status);

WEAK HIDDEN NORETURN void __wrap__exit(int status) {
  add_to_tally();
  if (dl_iterate_phdr) dl_iterate_phdr(add_for_module, 0);
  if (__real__exit) __real__exit(status);
  for (;;) SYSTEM_CALL(SYS_EXIT_GROUP, status);
}

WEAK HIDDEN NORETURN void __wrap__Exit(int status) ALIAS(__wrap__exit);
