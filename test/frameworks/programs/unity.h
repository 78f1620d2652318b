/* Debian has no package of Unity. This stand-in has its entry points and prints its format. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *test_name;
static int tests, failures, has_failed;

void UnityBegin(void) { tests = failures = 0; }

int UnityEnd(void) {
  printf("\n-----------------------\n%d Tests %d Failures 0 Ignored \n", tests, failures);
  return failures;
}

void UnityDefaultTestRun(void (*test)(void), const char *name, const char *file, int line) {
  test_name = name;
  has_failed = 0;
  tests++;
  test();
  if (has_failed) failures++;
  else printf("%s:%d:%s:PASS\n", file, line, name);
}

#define UNITY_BEGIN() UnityBegin()
#define UNITY_END() UnityEnd()
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __FILE__, __LINE__)
#define TEST_ASSERT(truth) \
  if (!(truth)) has_failed = printf("%s:%d:%s:FAIL: not true\n", __FILE__, __LINE__, test_name)
