#include <gtest/gtest.h>

#include "cuda/cuda_backend.hpp"
#include "io/def/edited_def.hpp"
#include "tests/support/routed_design.hpp"
#include "tools/generate/seeded_changes.hpp"

namespace mikami {
namespace {

TEST(GpuEco, GivesTheBytesOfTheCpuOnSmallSitesAndOnALargeOne) {
  if (!hasCudaDevice()) GTEST_SKIP() << "There is no GPU.";
  const std::unique_ptr<Backend> gpu = makeCudaBackend();
  const LoadedDesign loaded = routedGeneratedDesign(2000);
  EcoOptions options;
  options.route.verify = true;
  EcoSession eco(loaded.design, options);
  for (const size_t nets : {30, 800}) {
    SCOPED_TRACE(nets);
    const auto changeOn = [&](Backend* backend) {
      eco.undo();
      generate::SeededChanges(eco, nets).touch(nets);
      const EcoResult result = eco.reroute(backend);
      EXPECT_TRUE(result.isClean);
      EXPECT_GT(result.searches, 0);
      return std::pair(result.searches, editedDefText(loaded, eco.design()));
    };
    EXPECT_TRUE(changeOn(gpu.get()) == changeOn(nullptr));
  }
}

}  // namespace
}  // namespace mikami
