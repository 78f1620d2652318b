/* Runs the scenario that the first argument names. Each one is a function of a shared library. */
#include <dlfcn.h>
#include "../common.h"

void run_scenario(const char *name);

FRAME static void use_plugin(const char *path) {
  void (*entry)(void) = (void (*)(void))dlsym(dlopen(path, RTLD_NOW), "plugin_entry");
  entry();
  STAY();
}

int main(int count, char **arguments) {
  if (count > 2) use_plugin(arguments[2]);
  else run_scenario(arguments[1]);
  return 0;
}
