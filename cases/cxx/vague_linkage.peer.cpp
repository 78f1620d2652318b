#include "vague_linkage.h"

int initializations;

Addresses addresses_in_peer() { return addresses_here(); }
