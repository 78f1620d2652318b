/* What the other headers share. Nothing here is meant for cases. */
#ifndef KIT_COMMON_H
#define KIT_COMMON_H

#ifdef __cplusplus
#define __KIT_EXTERN extern "C"
#else
#define __KIT_EXTERN extern
#endif

#define __KIT_NORETURN __attribute__((__noreturn__))

#endif
