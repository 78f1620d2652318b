/* The calls that the runtime makes have the same numbers and registers as on 64-bit POWER. */
#include "../powerpc64/calls.h"
