#define RELAY_PEER
#include "arguments.h"
