#include "programs.h"

#include <elf.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../base/files.h"
#include "libc-kind.h"
#include "trace-log.h"

#define BLANKS " \t"
#define PLACEHOLDER "{program}"

static const char *signature_in(const unsigned char *head, ssize_t size) {
  const unsigned char *machine = head + offsetof(Elf32_Ehdr, e_machine);
  if (size < (ssize_t)offsetof(Elf32_Ehdr, e_version)) return "";
  return passing("%02x%02x%02x%02x%02x%02x%02x%02x", head[EI_MAG0], head[EI_MAG1], head[EI_MAG2],
                 head[EI_MAG3], head[EI_CLASS], head[EI_DATA], machine[0], machine[1]);
}

static bool is_for_processor(const struct program *program) {
  return traced->signature && is_same(program->signature, traced->signature);
}

struct program inspect_code(const char *path) {
  struct program program = {.signature = ""};
  struct stat facts;
  if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) return program;
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return program;
  ssize_t size = read(descriptor, program.head, HEAD_BYTES);
  program.signature = signature_in((unsigned char *)program.head, size);
  if (traced->unfit_libcs.count > 0 && is_for_processor(&program) &&
      has_text(traced->unfit_libcs, libc_kind_of(descriptor)))
    program.signature = passing("%s unfit", program.signature);
  program.path = link_target(passing("/proc/self/fd/%d", descriptor));
  close(descriptor);
  return program;
}

struct program inspect_program(const char *path) {
  return access(path, X_OK) == 0 ? inspect_code(path) : (struct program){.signature = ""};
}

bool is_guest(const struct program *program) {
  return program->path && is_for_processor(program) &&
         is_inside_any(traced->guest_folders, program->path);
}

bool find_interpreter(const struct program *script, const char **interpreter, const char **option) {
  const char *end = strchr(script->head, '\n');
  if (!starts_with(script->head, "#!") || !end) return false;
  const char *name = script->head + strlen("#!");
  name += strspn(name, BLANKS);
  size_t length = strcspn(name, BLANKS "\n");
  const char *rest = name + length + strspn(name + length, BLANKS);
  while (end > rest && strchr(BLANKS, end[-1])) end--;
  *interpreter = passing("%.*s", (int)length, name);
  *option = passing("%.*s", (int)(end - rest), rest);
  return length > 0;
}

static const char *with_program(const char *word, const char *program) {
  const char *at = strstr(word, PLACEHOLDER);
  if (!at) return word;
  const char *rest = with_program(at + strlen(PLACEHOLDER), program);
  return passing("%.*s%s%s", (int)(at - word), word, program, rest);
}

void add_emulator_words(struct texts *words, const char *program, const char *argv0,
                        struct texts options) {
  bool has_placeholder = false;
  FOR_EACH (word, traced->emulator) {
    has_placeholder |= strstr(word, PLACEHOLDER) != NULL;
    add_text(words, with_program(word, program));
  }
  if (has_placeholder) return;
  if (traced->argv0_option) {
    add_texts(words, options);
    add_texts(words, WORDS(traced->argv0_option, argv0));
  }
  add_text(words, program);
}
