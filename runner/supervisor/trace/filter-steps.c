#include "filter-steps.h"

#include <stddef.h>

#include "../base/text.h"
#include "tracee.h"

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define LOAD_ARGUMENT(index)         \
  BPF_STMT(BPF_LD | BPF_W | BPF_ABS, \
           (uint32_t)(offsetof(struct seccomp_data, args) + sizeof(uint64_t) * (size_t)(index)))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define SKIP_UNLESS_EQUAL(value, count) \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), 0, count)
#define ADD_STEPS(...)                                \
  do {                                                \
    const struct sock_filter steps[] = {__VA_ARGS__}; \
    append(&filter_steps, steps, sizeof steps);       \
  } while (0)

static struct buffer filter_steps;

void answer_call(int number, uint32_t action) {
  ADD_STEPS(SKIP_UNLESS_EQUAL(number, 1), RETURN(action));
}

void answer_by_flags(int number, int index, uint32_t flags, bool has_flags, uint32_t action) {
  ADD_STEPS(SKIP_UNLESS_EQUAL(number, 4), LOAD_ARGUMENT(index),
            BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, flags, has_flags, !has_flags),
            RETURN(SECCOMP_RET_ALLOW), RETURN(action));
}

void answer_by_bits(int number, int index, uint32_t mask, uint32_t bits, uint32_t action,
                    uint32_t otherwise) {
  ADD_STEPS(SKIP_UNLESS_EQUAL(number, 5), LOAD_ARGUMENT(index),
            BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask), SKIP_UNLESS_EQUAL(bits, 1),
            RETURN(action), RETURN(otherwise));
}

void allow_by_argument(int number, int index, uint32_t value, uint32_t otherwise) {
  answer_by_bits(number, index, UINT32_MAX, value, SECCOMP_RET_ALLOW, otherwise);
}

void begin_filter(uint32_t if_foreign) {
  filter_steps.size = 0;
  ADD_STEPS(LOAD(arch), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, NATIVE_ARCH, 1, 0), RETURN(if_foreign),
            LOAD(nr));
}

const struct sock_fprog *end_filter(uint32_t otherwise) {
  static struct sock_fprog filter;
  ADD_STEPS(RETURN(otherwise));
  filter.len = (unsigned short)(filter_steps.size / sizeof *filter.filter);
  filter.filter = (void *)filter_steps.bytes;
  return &filter;
}
