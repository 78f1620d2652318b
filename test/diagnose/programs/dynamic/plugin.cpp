#include "../common.h"

namespace plugin {
FRAME void fail(int code) { throw code; }
}
extern "C" void plugin_entry() { plugin::fail(1); STAY(); }
