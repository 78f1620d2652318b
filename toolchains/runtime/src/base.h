/* What every file of the runtime uses.
 *
 * Users link broken memory and helper routines on purpose, and a check must still fail properly.
 * So the runtime never makes the compiler call one: it does not assign or initialise a struct or
 * an array as a whole, it does not divide, and its copying loops go through volatile. */
#include <kit/backtrace.h>
#include <kit/check.h>
#include <kit/exit.h>
#include <kit/io.h>

/* A register or an address. */
#if __SIZEOF_POINTER__ == 2
typedef unsigned word;
#else
typedef unsigned long word;
#endif
typedef __UINT32_TYPE__ u32;
typedef unsigned long long u64;
typedef __SIZE_TYPE__ size_t;

#define WORD_BITS (__SIZEOF_POINTER__ * 8)
#define IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* Every global symbol is weak, so that code under test can replace it. */
#define WEAK __attribute__((weak))
#define HIDDEN __attribute__((visibility("hidden")))
#define ALIAS(name) __attribute__((alias(#name)))
#define NORETURN __attribute__((noreturn))
/* Inlining would only make the runtime slower to build. */
#define LOCAL static __attribute__((noinline, unused))
#define CALLED_FROM_ASSEMBLY static __attribute__((used))
#define DEFINED_IN_ASSEMBLY extern __attribute__((visibility("hidden")))

/* A cold run builds the runtime for each tuple, and optimizing all of it takes twice as long. So
 * only what cases call in long loops is put between OPTIMIZE(on) and OPTIMIZE(off). In
 * position-independent MIPS code, that leaves a relocation without its pair, and linkers warn. */
#if defined __clang__ && !defined __mips_abicalls
#define OPTIMIZE(state) _Pragma(STRING(clang optimize state))
#else
#define OPTIMIZE(state)
#endif

#define STRING(text) #text
#define EXPANDED(macro) STRING(macro)

/* A function in assembly, with the type, size and call-frame information that unwinders need. */
#define ASM_LOCAL(name, body) \
  __asm__(".pushsection .text\n.balign 4\n.type " #name ", %function\n" #name ":\n" \
          ".cfi_startproc\n" body ".cfi_endproc\n.size " #name ", . - " #name "\n.popsection\n")
#define ASM_WEAK(name, body) \
  __asm__(".weak " #name); \
  ASM_LOCAL(name, body)

#define ALIGN_UP(value, alignment) (((value) + (alignment) - 1) & -(word)(alignment))
