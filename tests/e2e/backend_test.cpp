#include "cuda/cuda_backend.hpp"
#include "tests/e2e/command_fixture.hpp"
#include "tools/cli/backend_chooser.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;

constexpr const char* kHideGpus = "CUDA_VISIBLE_DEVICES=";
/// Generated nets have a little over three pins on average.
constexpr auto kNetsThatRepayGpuStart = static_cast<int32_t>(kPinsThatRepayGpuStart / 3);

using BackendOption = CommandFixture;

TEST_F(BackendOption, AutoLeavesASmallDesignToTheCpu) {
  const Invocation run = route("--def placed.def -o routed.def --report r.json");
  ASSERT_THAT(run, exitsWith(0));
  EXPECT_THAT(run.log, HasSubstr("do not repay"));
  EXPECT_EQ(readJson("r.json").at("backend"), "cpu");
}

TEST_F(BackendOption, AutoTakesTheCpuWhereThereIsNoGpu) {
  generate(kNetsThatRepayGpuStart);
  const Invocation run = route("--def placed.def -o routed.def", kHideGpus);
  ASSERT_THAT(run, exitsWith(0));
  EXPECT_THAT(run.log, HasSubstr("back end: cpu"));
  EXPECT_THAT(run.log, testing::Not(HasSubstr("do not repay")));
}

TEST_F(BackendOption, CudaExits3WhereThereIsNoGpu) {
  write("routed.def", "earlier work");
  EXPECT_THAT(route("--def placed.def -o routed.def --backend cuda", kHideGpus), exitsWith(3));
  EXPECT_EQ(read("routed.def"), "earlier work");
}

class Gpu : public CommandFixture {
 protected:
  void SetUp() override {
    if (!hasCudaDevice()) GTEST_SKIP() << "There is no GPU.";
  }
};

TEST_F(Gpu, AutoTakesItAndGivesTheBytesOfTheCpu) {
  generate(kNetsThatRepayGpuStart);
  ASSERT_THAT(route("--def placed.def -o gpu.def --report r.json"), exitsWith(0));
  ASSERT_THAT(route("--def placed.def -o cpu.def --backend cpu"), exitsWith(0));
  EXPECT_EQ(readJson("r.json").at("backend"), "cuda");
  EXPECT_TRUE(read("gpu.def") == read("cpu.def"));
}

TEST_F(Gpu, AgreesWithLeeOnEverySearch) {
  ASSERT_THAT(route("--def placed.def -o routed.def --backend cuda --verify --report r.json"),
              exitsWith(0));
  const nlohmann::json report = readJson("r.json");
  EXPECT_GT(report.at("searches"), 0);
  EXPECT_EQ(report.at("verified_searches"), report.at("searches"));
}

}  // namespace
}  // namespace mikami
