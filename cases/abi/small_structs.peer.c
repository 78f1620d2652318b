#define RELAY_PEER
#include "small_structs.h"
