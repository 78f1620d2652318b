#include "../riscv/frames.h"
