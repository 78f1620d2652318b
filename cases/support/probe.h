/* Shows where a compiler really puts arguments and results. A compiler always agrees with itself,
   so only this holds it to the psABI. A case that uses it names probe.S in `sources`. */
#ifndef SUPPORT_PROBE_H
#define SUPPORT_PROBE_H

#include "floats.h"

#if defined __mips64
#define MIPS_N64
#elif defined __mips__
#define MIPS_O32
#endif

/* From ARMv7 on the tuples are hard-float, whatever a faulty compiler says of itself. */
#if defined __arm__ && (__ARM_ARCH >= 7 || defined __ARM_PCS_VFP)
#define ARM_VFP
#elif defined __arm__
#define ARM_SOFT
#endif

#if defined __powerpc__ && !defined __powerpc64__
#define POWERPC_32
#endif

/* The LoongArch calling convention follows that of RISC-V in all that the cases look at. */
#if defined __riscv || defined __loongarch__
#define RISCV_RULES
#endif

/* How many general and floating-point registers carry arguments. */
#if defined __i386__
enum { GPRS = 0, FPRS = 0 };
#elif defined __x86_64__
enum { GPRS = 6, FPRS = 8 };
#elif defined ARM_VFP
enum { GPRS = 4, FPRS = 8 };
#elif defined ARM_SOFT
enum { GPRS = 4, FPRS = 0 };
#elif defined __sparc__
enum { GPRS = 6, FPRS = 16 };
#elif defined __s390x__
enum { GPRS = 5, FPRS = 4 };
#elif defined __powerpc64__
enum { GPRS = 8, FPRS = 13 };
#elif defined MIPS_O32
enum { GPRS = 4, FPRS = 2 };
#else
enum { GPRS = 8, FPRS = 8 };
#endif

enum { WORDS_PER_DOUBLE = 64 / WORD_BITS };

struct registers {
  u64 fpr[16], float_result[2], saved_fpr[18];
  uword gpr[8], result[2], saved_gpr[20];
  uword sp;
  /* %rax on x86-64 and x8 on AArch64 */
  uword special;
  /* From the first word that no register holds. */
  uword stack[40];
};

extern struct registers at_entry, at_exit;

/* Both fill at_entry. The second returns as a function does whose result is in memory. */
void probe_arguments(void);
void probe_hidden_pointer(void);
/* Fills at_entry, calls the function without arguments, and fills at_exit. */
void probe_result(void (*function)(void));

/* CALL(int, double)(1, 2.0) calls the probe as a function with those parameters. */
#define CALL(...) ((void (*)(__VA_ARGS__))OPAQUE(&probe_arguments))
#define RUN(function) probe_result((void (*)(void))(function))

/* The general registers, followed by the stack. */
static inline uword argument_word(int index) {
  return index < GPRS ? at_entry.gpr[index] : at_entry.stack[index - GPRS];
}

/* The words from `index` on would be `object` if they were stored to memory. */
static inline int words_hold(int index, const void *object, size_t size) {
  for (size_t i = 0; i < size; i++) {
    uword word = argument_word(index + i / sizeof word);
    if (((u8 *)&word)[i % sizeof word] != ((const u8 *)object)[i]) return 0;
  }
  return 1;
}

#define IN_WORDS(index, object) words_hold(index, &(object), sizeof(object))

/* The address of at_entry.stack[0] during the call. */
static inline uword stack_arguments(void) {
#if defined __i386__ || defined __x86_64__
  return at_entry.sp + sizeof(uword);
#elif defined __powerpc64__
  return at_entry.sp + 96;
#elif defined POWERPC_32
  return at_entry.sp + 8;
#elif defined __sparc__
  return at_entry.sp + 2047 + 176;
#elif defined __s390x__
  return at_entry.sp + 160;
#elif defined MIPS_O32
  return at_entry.sp + 16;
#else
  return at_entry.sp;
#endif
}

/* The word at `index` points to a copy of `object` in the caller's frame, which must be small. */
static inline int points_to_copy(int index, const void *object, size_t size) {
  uword offset = argument_word(index) - stack_arguments();
  if (argument_word(index) == (uword)object || offset > sizeof at_entry.stack - size) return 0;
  for (size_t i = 0; i < size; i++)
    if (((u8 *)at_entry.stack)[offset + i] != ((const u8 *)object)[i]) return 0;
  return 1;
}

#define BY_REFERENCE(index, object) points_to_copy(index, &(object), sizeof(object))

/* A small aggregate that no floating-point register takes. 32-bit PowerPC passes each by reference. */
#ifdef POWERPC_32
#define AS_BYTES BY_REFERENCE
#else
#define AS_BYTES IN_WORDS
#endif

#define IN_FPR(index, value) (at_entry.fpr[index] == double_bits(value))

/* The float that a 64-bit floating-point register holds. */
static inline float float_in(u64 contents) {
#if defined __powerpc__ || defined __i386__
  return double_from(contents);
#elif defined __s390x__
  return float_from(contents >> 32);
#else
  return float_from(contents);
#endif
}

/* The word holds the narrow value as the psABI asks: extended, or with any high bits. */
#if defined __i386__ || defined __x86_64__ || defined __aarch64__
#define HOLDS_NARROW(word, type, value) ((type)(word) == (type)(value))
#elif defined RISCV_RULES || defined MIPS_N64
#define HOLDS_NARROW(word, type, value) ((word) == (uword)(s32)(type)(value))
#else
#define HOLDS_NARROW(word, type, value) ((word) == (uword)(type)(value))
#endif

#endif
