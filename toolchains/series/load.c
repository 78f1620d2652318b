/* Does for a static program what qemu's own loader would. */

enum { ET_EXEC = 2, PT_INTERP = 3, PF_W = 2, PF_R = 4, MAP_FIXED = 0x10 };
enum { PROT_READ = 1, PROT_WRITE = 2, PROT_EXEC = 4 };
enum { AT_PHDR = 3, AT_PHNUM = 5, AT_PAGESZ = 6, AT_ENTRY = 9, AT_RANDOM = 25, AT_EXECFN = 31 };
enum { HEAD_SIZE = 2048, MOST_AUXILIARY_WORDS = 128, RANDOM_BYTES = 16 };
/* This far below the present frame, the stack is still all zeros. */
enum { STACK_GAP = 8192 };

#ifndef MMAP_OFFSET_UNIT
#define MMAP_OFFSET_UNIT 1
#endif

/* Sets the stack pointer, clears the register that holds a loader's exit handler, and jumps. */
DEFINED_IN_ASSEMBLY NORETURN void __kit_enter(word *stack, word entry);

struct loaded {
  word start, end, entry, *stack;
};

static word auxiliary[MOST_AUXILIARY_WORDS], page_size;
static unsigned auxiliary_words;

static word *auxiliary_value(word key) {
  static word absent;
  for (unsigned at = 0; at < auxiliary_words; at += 2)
    if (auxiliary[at] == key) return &auxiliary[at + 1];
  return &absent;
}

static void read_auxiliary_vector(void) {
  auxiliary_words = read_file("/proc/self/auxv", auxiliary, sizeof auxiliary) / sizeof(word);
  page_size = *auxiliary_value(AT_PAGESZ);
}

/* With no file, the memory is zeros. */
static word map_at(word address, word size, int protection, int flags, int file, word offset) {
  flags |= MAP_PRIVATE | (file < 0 ? MAP_ANONYMOUS : 0);
#ifdef MMAP_TAKES_ARRAY
  volatile word arguments[] = {address, size, protection, flags, file, offset};
  return SYSTEM_CALL(SYS_MMAP, arguments);
#else
  return SYSTEM_CALL(SYS_MMAP, address, size, protection, flags, file, offset / MMAP_OFFSET_UNIT);
#endif
}

static int map_segment(const struct segment *one, int file) {
  int protection = (one->flags & PF_R ? PROT_READ : 0) | (one->flags & PF_W ? PROT_WRITE : 0) |
                   (one->flags & PF_X ? PROT_EXEC : 0);
  word start = one->address & -page_size, file_end = one->address + one->file_size;
  word zeros = one->file_size ? ALIGN_UP(file_end, page_size) : start;
  word end = ALIGN_UP(one->address + one->memory_size, page_size);
  word offset = one->offset - (one->address - start);
  if (zeros > start && map_at(start, zeros - start, protection, MAP_FIXED, file, offset) != start)
    return 0;
  if (one->memory_size == one->file_size) return 1;
  if (!(one->flags & PF_W)) return 0;
  for (word at = file_end; at < zeros; at++) *(volatile char *)at = 0;
  return end <= zeros || map_at(zeros, end - zeros, protection, MAP_FIXED, -1, 0) == zeros;
}

static void unload(const struct loaded *program) {
  SYSTEM_CALL(SYS_MUNMAP, program->start, program->end - program->start);
}

/* The program gets its name, no variables, and this one's auxiliary vector with its own facts. */
static word *make_stack(const char *path, const struct elf_header *header, word segments) {
  *auxiliary_value(AT_PHDR) = segments;
  *auxiliary_value(AT_PHNUM) = header->segment_count;
  *auxiliary_value(AT_ENTRY) = header->entry;
  *auxiliary_value(AT_EXECFN) = (word)path;
  require(SYSTEM_CALL(SYS_GETRANDOM, *auxiliary_value(AT_RANDOM), RANDOM_BYTES));
  word *stack = (word *)(((word)__builtin_frame_address(0) - STACK_GAP) & -16ul);
  volatile word *next = stack;
  *next++ = 1;
  *next++ = (word)path;
  *next++ = 0;
  *next++ = 0;
  for (unsigned at = 0; at < auxiliary_words; at++) *next++ = auxiliary[at];
  return stack;
}

#define FOR_EACH_PART(name, header) \
  for (const struct segment *name = (void *)((word)header + header->segments_offset), \
                            *last = name + header->segment_count; \
       name < last; name++)

/* qemu has set its processor up by this program's flags, so it suits no program with others. */
static int can_run(const struct elf_header *header, word size_read) {
  word segments_end = header->segments_offset + header->segment_count * sizeof(struct segment);
  if (header->type != ET_EXEC || header->flags != own_header()->flags || segments_end > size_read)
    return 0;
  FOR_EACH_PART(one, header)
    if (one->type == PT_INTERP) return 0;
  return 1;
}

static int map_program(const struct elf_header *header, int file, const char *path,
                       struct loaded *program) {
  word start = -1ul, end = 0, segments = 0;
  FOR_EACH_PART(one, header) {
    if (one->type != PT_LOAD) continue;
    if (one->address < start) start = one->address & -page_size;
    if (one->address + one->memory_size > end) end = one->address + one->memory_size;
    if (one->offset == 0) segments = one->address + header->segments_offset;
  }
  /* Without MAP_FIXED, this cannot take the place of qemu's memory or of this program's. */
  program->start = map_at(start, end - start, PROT_NONE, 0, -1, 0);
  program->end = program->start + (end - start);
  unload(program);
  if (program->start != start || segments == 0) return 0;
  FOR_EACH_PART(one, header)
    if (one->type == PT_LOAD) require(map_segment(one, file) ? 0 : -1);
  program->entry = header->entry;
  program->stack = make_stack(path, header, segments);
  return 1;
}

/* Returns 0 if the program needs a qemu of its own. */
static int load(const char *path, struct loaded *program) {
  static word head[HEAD_SIZE / sizeof(word)];
  const struct elf_header *header = (void *)head;
  int file = open_file(path);
  word size = require(SYSTEM_CALL(SYS_READ, file, head, sizeof head));
  int is_loaded = can_run(header, size) && map_program(header, file, path, program);
  close_descriptor(file);
  return is_loaded;
}
