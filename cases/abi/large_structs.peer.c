#define RELAY_PEER
#include "large_structs.h"
