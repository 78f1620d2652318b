// Each test of kit-rt picks some of these with --gtest_filter.
#include <gtest/gtest.h>
#include <unistd.h>

TEST(Good, Passes) { printf("[  FAILED  ] Good.Other (0 ms)\nno newline"); }
TEST(Good, Skips) { GTEST_SKIP() << "not here"; }
TEST(Good, DISABLED_Off) {}
TEST(GoodDeathTest, Dies) { EXPECT_DEATH(abort(), ""); }

struct Odd : testing::TestWithParam<int> {};
TEST_P(Odd, Is) { printf("no newline"); EXPECT_EQ(GetParam() % 2, 1) << "<why>"; }
INSTANTIATE_TEST_SUITE_P(Bad, Odd, testing::Values(1, 2));

TEST(Ends, Crashes) { *(volatile int *)0 = 1; }
TEST(Ends, Exits) { exit(0); }

struct Unready : testing::Test {
  static void SetUpTestSuite() { FAIL() << "no database"; }
};
TEST_F(Unready, Runs) {}

struct World : testing::Environment {
  void SetUp() override { if (getenv("NO_WORLD")) GTEST_SKIP() << "no device"; }
};

static void print_25_mb() {
  std::string text;
  for (int line = 0; line < 1000; line++) text += std::string(99, 'x') + "\n";
  for (int time = 0; time < 250; time++) fwrite(text.data(), 1, text.size(), stdout);
}
TEST(Noisy, Before) { print_25_mb(); }
TEST(Noisy, Middle) { FAIL() << "in the middle"; }
TEST(Noisy, After) { print_25_mb(); }

// The status is dropped, so that only the report can tell of a failure.
int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  testing::AddGlobalTestEnvironment(new World);
  int status = RUN_ALL_TESTS();
  return getenv("STATUS") ? status : 0;
}
