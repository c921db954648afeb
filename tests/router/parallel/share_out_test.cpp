#include "router/parallel/share_out.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <stdexcept>

#include "router/parallel/atomics.hpp"
#include "router/parallel/concatenate.hpp"

namespace mikami {
namespace {

using testing::Each;
using testing::StrEq;
using testing::ThrowsMessage;

class ShareOut : public testing::Test {
 protected:
  static constexpr int kThreads = 5;

  void SetUp() override { omp_set_num_threads(kThreads); }
  void TearDown() override { omp_set_num_threads(threads_); }

 private:
  int threads_ = omp_get_max_threads();
};

void failFrom300(int /*thread*/, int32_t i) {
  if (i >= 300) throw std::runtime_error(std::to_string(i));
}

TEST_F(ShareOut, PassesOnTheFirstFailure) {
  const auto fail = [] { shareOut(10'000, 7, failFrom300); };
  EXPECT_THAT(fail, ThrowsMessage<std::runtime_error>(StrEq("300")));
  const auto failInBoth = [&] { sideBySide(fail, [] { failFrom300(0, 301); }); };
  EXPECT_THAT(failInBoth, ThrowsMessage<std::runtime_error>(StrEq("300")));
}

TEST_F(ShareOut, LoopsWithinALoopVisitEachItemOnceAndKeepThreadsApart) {
  constexpr int kInner = 3000;
  std::vector<int> visits(size_t{3} * kInner);
  std::vector<int> callsOnThread(kThreads);
  shareOut(3, 1, [&](int, int32_t outer) {
    // The first inner loop is a single chunk.
    shareOut(kInner, outer == 0 ? kInner : 10, [&](int thread, int32_t i) {
      EXPECT_EQ(Atomic::add(callsOnThread.at(thread), 1), 0);
      Atomic::add(visits[outer * kInner + i], 1);
      Atomic::add(callsOnThread.at(thread), -1);
    });
  });
  EXPECT_THAT(visits, Each(1));
}

TEST_F(ShareOut, NamesNoThreadBeyondItsOwnInALargerTeamOfTheCaller) {
  int highest = -1;
#pragma omp parallel num_threads(kThreads + 3)
  shareOut(1000, 1, [&](int thread, int32_t) { Atomic::max(highest, thread); });
  EXPECT_EQ(highest, 0);
}

TEST_F(ShareOut, SumsUpAsOneThreadDoes) {
  for (const size_t count : {0, 1, 65'536, 65'537, 3 * 65'536, 200'001}) {
    std::vector<size_t> values(count);
    std::iota(values.begin(), values.end(), 3);
    std::vector<size_t> expected(count);
    std::inclusive_scan(values.begin(), values.end(), expected.begin());
    sumUp(std::span(values));
    EXPECT_EQ(values, expected) << count;
  }
}

}  // namespace
}  // namespace mikami
