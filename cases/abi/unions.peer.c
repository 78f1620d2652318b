#define RELAY_PEER
#include "unions.h"
