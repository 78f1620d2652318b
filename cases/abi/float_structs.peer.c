#define RELAY_PEER
#include "float_structs.h"
