/* Non-local jumps as in ISO C. The signal mask is not saved. */
#ifndef KIT_SETJMP_H
#define KIT_SETJMP_H

#include <kit/common.h>

#if __STDC_HOSTED__ && defined(__GNUC__)
#include <setjmp.h>
#else
/* Larger than any tuple needs, so that a setjmp under test has room for its own layout. */
#ifdef __KIT_HAS_ATTRIBUTES
typedef long long jmp_buf[128] __attribute__((__aligned__(16)));
__KIT_EXTERN __attribute__((__returns_twice__)) int setjmp(jmp_buf place);
#else
typedef struct {
  _Alignas(16) long long __kit_words[128];
} jmp_buf[1];
__KIT_EXTERN int setjmp(jmp_buf place);
#endif

__KIT_EXTERN __KIT_NORETURN void longjmp(jmp_buf place, int value);
#endif

#endif
