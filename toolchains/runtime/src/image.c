/* The program's own ELF segments. */

struct elf_header {
  char identity[16];
  unsigned short type, machine;
  unsigned version;
  word entry, segments_offset, sections_offset;
  unsigned flags;
  unsigned short size, segment_size, segment_count;
};

struct segment {
#if WORD_BITS == 64
  unsigned type, flags;
  word offset, address, physical_address, file_size, memory_size, alignment;
#else
  word type, offset, address, physical_address, file_size, memory_size, flags, alignment;
#endif
};

enum { PT_LOAD = 1, PT_TLS = 7, PF_X = 1 };

/* This is null under a linker script that does not load the headers. */
extern const struct elf_header __ehdr_start __attribute__((weak, visibility("hidden")));

LOCAL const struct elf_header *own_header(void) {
  static const struct elf_header none;
  return &__ehdr_start ? &__ehdr_start : &none;
}

#define FOR_EACH_SEGMENT(name) \
  for (const struct segment *name = (void *)((word)own_header() + own_header()->segments_offset), \
                            *end = name + own_header()->segment_count; \
       name < end; name++)

LOCAL int is_code(word address) {
  word load_bias = 0;
  FOR_EACH_SEGMENT(segment) {
    if (segment->type != PT_LOAD) continue;
    if (segment->offset == 0) load_bias = (word)&__ehdr_start - segment->address;
    if (segment->flags & PF_X && address - load_bias - segment->address < segment->memory_size)
      return 1;
  }
  return 0;
}
