#include "../riscv/jumps.h"
