// Takes the place of the CUDA sources in a build without the toolkit.

#include "cuda/cuda_backend.hpp"
#include "cuda/replay.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

[[noreturn]] void refuse() { throw MachineError("this mikami was built without the CUDA toolkit"); }

}  // namespace

std::unique_ptr<Backend> makeCudaBackend() { refuse(); }

std::unique_ptr<Replayer> makeCudaReplayer(Backend& /*backend*/, const SearchBatch& /*batch*/) {
  refuse();
}

Card describeCudaDevice() { refuse(); }

std::function<void(const std::string&)> stageRanges() { return {}; }

bool hasCudaDevice() { return false; }

}  // namespace mikami
