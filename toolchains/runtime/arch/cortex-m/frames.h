/* The record as clang lays it out. */
#define SAVED_FP_SLOT 0
#define RETURN_ADDRESS_SLOT 1
#include "../../src/frame_records.h"
