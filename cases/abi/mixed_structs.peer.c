#define RELAY_PEER
#include "mixed_structs.h"
