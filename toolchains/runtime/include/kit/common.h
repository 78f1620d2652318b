/* What the other headers share. Nothing here is meant for cases. The headers are plain C11 to any
 * compiler that does not announce an extension. */
#ifndef KIT_COMMON_H
#define KIT_COMMON_H

#ifdef __cplusplus
#define __KIT_EXTERN extern "C"
#else
#define __KIT_EXTERN extern
#endif

#if defined(__GNUC__) || defined(__clang__) || defined(__TINYC__)
#define __KIT_HAS_ATTRIBUTES
#define __KIT_NORETURN __attribute__((__noreturn__))
#elif defined(__cplusplus)
#define __KIT_NORETURN
#else
#define __KIT_NORETURN _Noreturn
#endif

/* The predefined macro comes first, since a case may declare the names of <stddef.h> itself. */
#ifdef __SIZE_TYPE__
#define __KIT_SIZE __SIZE_TYPE__
#else
#include <stddef.h>
#define __KIT_SIZE size_t
#endif

#endif
