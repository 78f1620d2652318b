/* The four memory routines that a compiler may call even in freestanding code. */
#ifndef KIT_STRING_H
#define KIT_STRING_H

#include <kit/common.h>
#include <stddef.h>

#if __STDC_HOSTED__ && defined(__GNUC__)
#include <string.h>
#else
__KIT_EXTERN void *memcpy(void *to, const void *from, size_t size);
__KIT_EXTERN void *memmove(void *to, const void *from, size_t size);
__KIT_EXTERN void *memset(void *to, int byte, size_t size);
__KIT_EXTERN int memcmp(const void *left, const void *right, size_t size);
#endif

#endif
