// Each argument names a group to run. Unless STATUS is set, `main` loses the failures.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static void passes(void **state) { printf("no newline"); }
static void skips(void **state) { skip(); }
static void differs(void **state) { assert_string_equal("<a>", "b"); }
static void gives_up(void **state) { fail_msg("no %s", "luck"); }
static void faults(void **state) { *(volatile int *)8 = 1; }
static void exits(void **state) { _exit(0); }
static void aborts(void **state) { abort(); }
static void unready(void **state) {}
static void untidy(void **state) {}
static void closes(void **state) { assert_non_null(freopen("/dev/null", "w", stdout)); }
static void writes(void **state) { fclose(fopen(getenv("LOG"), "a")); }

static int refuse(void **state) { return -1; }
static int doubt(void **state) {
  assert_true(state == NULL);
  return 0;
}

#define TEST cmocka_unit_test
#define GROUP(name, setup, teardown, ...)                                                          \
  if (strcmp(*argv, #name) == 0) {                                                                 \
    const struct CMUnitTest name[] = {__VA_ARGS__};                                                \
    failed += cmocka_run_group_tests(name, setup, teardown);                                       \
  }

int main(int argc, char **argv) {
  int failed = 0;
  if (getenv("OWN_FORMAT")) cmocka_set_message_output(CM_OUTPUT_TAP);
  while (*++argv) {
    GROUP(good, NULL, NULL, TEST(passes), TEST(skips))
    GROUP(bad, NULL, NULL, TEST(differs), TEST(passes), TEST(gives_up), TEST(faults))
    GROUP(fixtures, NULL, NULL, cmocka_unit_test_setup(unready, doubt), TEST(passes),
          cmocka_unit_test_teardown(untidy, refuse))
    GROUP(before, doubt, NULL, TEST(passes))
    GROUP(after, NULL, refuse, TEST(passes))
    GROUP(exiting, NULL, NULL, TEST(passes), TEST(exits))
    GROUP(aborting, NULL, NULL, TEST(passes), TEST(aborts))
    GROUP(closing, NULL, NULL, TEST(closes), TEST(passes))
    GROUP(writing, NULL, NULL, TEST(writes))
  }
  return getenv("STATUS") ? failed : 0;
}
