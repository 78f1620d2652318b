#define RELAY_PEER
#include "bitfield_structs.h"
