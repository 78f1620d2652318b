#ifndef KIT_EXIT_H
#define KIT_EXIT_H

#include <kit/common.h>

/* Runs the destructors and ends every thread, as returning `status` from the case does. */
__KIT_EXTERN __KIT_NORETURN void kit_exit(int status);

/* Ends the case as skipped, for this reason. No destructor runs. A fork only exits, with 77. */
__KIT_EXTERN __KIT_NORETURN void kit_skip(const char *reason);

/* Dies of SIGABRT. No destructor runs. */
__KIT_EXTERN __KIT_NORETURN void kit_abort(void);

#endif
