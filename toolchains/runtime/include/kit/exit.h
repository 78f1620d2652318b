#ifndef KIT_EXIT_H
#define KIT_EXIT_H

#include <kit/common.h>

/* Runs the destructors and ends every thread, as returning `status` from the case does. */
__KIT_EXTERN __KIT_NORETURN void kit_exit(int status);

/* Dies of SIGABRT. No destructor runs. */
__KIT_EXTERN __KIT_NORETURN void kit_abort(void);

#endif
