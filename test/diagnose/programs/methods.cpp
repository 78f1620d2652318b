#include "common.h"

namespace shapes {
template <typename T> struct Box {
  FRAME void open(T) const { FAULT(); }
};
} // namespace shapes
extern "C" int test_main(void) { shapes::Box<long>().open(1); return 42; }
