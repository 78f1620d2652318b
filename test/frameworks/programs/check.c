// Each argument names a case, which gets a runner of its own. Unless STATUS is set, `main` loses
// the failures.
#include <check.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

START_TEST(passes) { ck_assert(1); }
START_TEST(raises) { raise(SIGUSR1); }
START_TEST(quits) { exit(3); }
START_TEST(differs) { ck_assert_msg(0, "first: <a>\nsecond"); }
START_TEST(loops) { ck_assert_int_ne(_i, 2); }
START_TEST(faults) { *(volatile int *)8 = 1; }
START_TEST(exits) { _exit(0); }
START_TEST(sleeps) { sleep(60); }

static void refuse(void) { ck_abort_msg("not ready"); }

static TCase *case_in(Suite *suite, const char *name, const TTest *first) {
  TCase *added = tcase_create(name);
  tcase_add_test(added, first);
  suite_add_tcase(suite, added);
  return added;
}

static Suite *make_suite(void) {
  Suite *suite = suite_create("All");
  TCase *good = case_in(suite, "good", passes), *bad = case_in(suite, "bad", differs);
  tcase_add_test_raise_signal(good, raises, SIGUSR1);
  tcase_add_exit_test(good, quits, 3);
  tcase_add_loop_test(bad, loops, 0, 3);
  tcase_add_test(case_in(suite, "crashing", passes), faults);
  tcase_add_test(case_in(suite, "exiting", passes), exits);
  tcase_add_checked_fixture(case_in(suite, "checked", passes), refuse, NULL);
  tcase_add_unchecked_fixture(case_in(suite, "unchecked", passes), refuse, NULL);
  tcase_set_timeout(case_in(suite, "slow", sleeps), 0.1);
  return suite;
}

int main(int argc, char **argv) {
  int failed = 0;
  while (*++argv) {
    SRunner *runner = srunner_create(make_suite());
    if (getenv("OWN_LOG")) srunner_set_log(runner, "own.log");
    srunner_run(runner, NULL, *argv, CK_ENV);
    failed += srunner_ntests_failed(runner);
  }
  return getenv("STATUS") ? failed : 0;
}
