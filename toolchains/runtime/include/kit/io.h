/* Unbuffered output. */
#ifndef KIT_IO_H
#define KIT_IO_H

#include <kit/common.h>

/* Writes all `size` bytes to a descriptor. Returns 0, or -1 if it could not. */
__KIT_EXTERN int kit_write(int descriptor, const void *bytes, __KIT_SIZE size);

/* These write to standard output and add no newline. Hexadecimal starts with 0x. */
__KIT_EXTERN void kit_print(const char *text);
__KIT_EXTERN void kit_print_int(long long value);
__KIT_EXTERN void kit_print_hex(unsigned long long value);

#endif
