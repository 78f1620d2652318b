/* In a hosted program, clang's <stdatomic.h> hands over to the next one on the search path. For
 * MIPS that is GCC's, which clang cannot compile. From C++23 on, libstdc++ has one of its own. */
#if defined __cplusplus && __cplusplus > 202002L
#include_next <stdatomic.h>
#else
#include <stddef.h>
#include <stdint.h>
#pragma push_macro("__STDC_HOSTED__")
#undef __STDC_HOSTED__
#define __STDC_HOSTED__ 0
#include_next <stdatomic.h>
#pragma pop_macro("__STDC_HOSTED__")
#endif
