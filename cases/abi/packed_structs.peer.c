#define RELAY_PEER
#include "packed_structs.h"
