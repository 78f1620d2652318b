#define RELAY_PEER
#include "empty_members.h"
