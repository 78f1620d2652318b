#include "libc-kind.h"

#include <elf.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <unistd.h>

enum { MOST_NOTES = 16, GNU_NAME_BYTES = 4 };

struct elf_file {
  int descriptor;
  bool is_wide, is_big;
};

/* A number past the end of the file is 0. */
static uint64_t number_at(struct elf_file file, uint64_t offset, size_t size) {
  unsigned char bytes[sizeof(uint64_t)];
  uint64_t number = 0;
  if (pread(file.descriptor, bytes, size, (off_t)offset) != (ssize_t)size) return 0;
  for (size_t at = 0; at < size; at++)
    number = number << 8 | bytes[file.is_big ? at : size - 1 - at];
  return number;
}

#define MEMBER_OF(type, file, at, member) \
  number_at(file, (at) + offsetof(type, member), sizeof((type *)0)->member)
#define MEMBER(file, at, type, member)                        \
  ((file).is_wide ? MEMBER_OF(Elf64_##type, file, at, member) \
                  : MEMBER_OF(Elf32_##type, file, at, member))

static uint64_t padded(uint64_t size) { return (size + 3) / 4 * 4; }

/* glibc's start-up file puts this note in every program, even a static and stripped one. */
static bool has_abi_tag(struct elf_file file, uint64_t at, uint64_t size) {
  uint64_t end = at + size;
  for (int count = 0; at < end && count < MOST_NOTES; count++) {
    uint64_t name_size = MEMBER(file, at, Nhdr, n_namesz);
    if (MEMBER(file, at, Nhdr, n_type) == NT_GNU_ABI_TAG && name_size == GNU_NAME_BYTES &&
        number_at(file, at + sizeof(Elf32_Nhdr), 1) == 'G')
      return true;
    at += sizeof(Elf32_Nhdr) + padded(name_size) + padded(MEMBER(file, at, Nhdr, n_descsz));
  }
  return false;
}

static bool needs_glibc(struct elf_file file) {
  uint64_t at = MEMBER(file, 0, Ehdr, e_phoff), step = MEMBER(file, 0, Ehdr, e_phentsize);
  for (uint64_t left = MEMBER(file, 0, Ehdr, e_phnum); left > 0; left--, at += step)
    if (MEMBER(file, at, Phdr, p_type) == PT_NOTE &&
        has_abi_tag(file, MEMBER(file, at, Phdr, p_offset), MEMBER(file, at, Phdr, p_filesz)))
      return true;
  return false;
}

const char *libc_kind_of(int descriptor) {
  struct elf_file file = {.descriptor = descriptor};
  file.is_wide = number_at(file, EI_CLASS, 1) == ELFCLASS64;
  file.is_big = number_at(file, EI_DATA, 1) == ELFDATA2MSB;
  if (!needs_glibc(file)) return "";
  if (MEMBER(file, 0, Ehdr, e_machine) != EM_ARM) return "glibc";
  return MEMBER(file, 0, Ehdr, e_flags) & EF_ARM_ABI_FLOAT_HARD ? "glibc-hard" : "glibc-soft";
}
