// Each test of kit-rt picks some of these by their tags.
#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif
#include <csignal>
#include <cstdio>
#include <unistd.h>

TEST_CASE("passes", "[good]") { CHECK(1 == 1); }
TEST_CASE("may fail", "[good][!mayfail]") { CHECK(1 == 2); }
TEST_CASE("a name: with <marks> & so many words in it that the console has to wrap it onto another line", "[bad]") {
  SECTION("part") { int three = 3; CHECK(three == 4); }
}
TEST_CASE("should fail", "[bad][!shouldfail]") { CHECK(1 == 1); }
TEST_CASE("crashes", "[crash]") { *(volatile int *)0 = 1; }
TEST_CASE("exits", "[exit]") { exit(0); }
static void note_run() { FILE *log = fopen(getenv("LOG"), "a"); fputs("ran", log); fclose(log); }
TEST_CASE("writes", "[write]") { note_run(); }
TEST_CASE("writes and exits", "[write-exit]") { note_run(); exit(0); }
TEST_CASE("traps", "[trap]") { raise(SIGBUS); }

// The status is dropped, so that only the report can tell of a failure.
int main(int argc, char **argv) {
  if (getenv("UNUSED")) return puts("test cases: 1 | 1 failed") < 0;
  Catch::Session().run(getenv("DEAF") ? 2 : argc, argv);
}
