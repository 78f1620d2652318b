#ifndef KIT_BACKTRACE_H
#define KIT_BACKTRACE_H

#include <kit/common.h>

/* Stores at most `max` return addresses, innermost first, after dropping `skip` of them, and
 * returns how many it stored. With `skip` 0, buf[0] lies in the caller. It never stores null. */
__KIT_EXTERN int __kit_backtrace(void **buf, int max, int skip);

/* Prints one line for each return address. The runner puts function names in their place. */
__KIT_EXTERN void kit_print_backtrace(void *const *buf, int count);

#endif
