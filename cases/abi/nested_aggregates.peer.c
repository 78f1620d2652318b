#define RELAY_PEER
#include "nested_aggregates.h"
