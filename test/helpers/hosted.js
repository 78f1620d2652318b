/** A CMake project in `project/`, whose one test crashes in a shared library that uses libstdc++. */
export const SHARED_LIBRARY_PROJECT = {
  'project/CMakeLists.txt': `cmake_minimum_required(VERSION 3.16)
project(shared C CXX)
enable_testing()
add_library(length SHARED length.cpp)
add_executable(crash crash.c)
target_link_libraries(crash length m)
set_target_properties(crash PROPERTIES LINKER_LANGUAGE C)
add_test(NAME crash COMMAND crash)
`,
  'project/length.cpp': `#include <string>
extern "C" int length_plus(int *more) { return std::string(40, 'x').size() + *more; }
`,
  'project/crash.c': 'int length_plus(int *);\nint main(void) { return length_plus(0); }\n',
};
