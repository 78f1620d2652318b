#define RELAY_PEER
#include "wide_scalars.h"
