#include <gtest/gtest.h>

// CTest goes by the exit status alone, so a failure or a crash can never show as a skip.
int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  if (const int status = RUN_ALL_TESTS(); status != 0 || GTEST_FLAG_GET(list_tests)) return status;
  const testing::UnitTest& run = *testing::UnitTest::GetInstance();
  if (run.skipped_test_count() > 0) return S3DREF_SKIPPED;
  return run.successful_test_count() > 0 ? 0 : 1;  // a filter that matches nothing is a mistake
}
