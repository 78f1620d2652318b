#define RELAY_PEER
#include "aligned_structs.h"
