// Takes the place of the CUDA sources in a build without the toolkit.

#include "cuda/cuda_backend.hpp"
#include "router/model/errors.hpp"

namespace mikami {

std::unique_ptr<Backend> makeCudaBackend() {
  throw MachineError("this mikami was built without the CUDA toolkit");
}

bool hasCudaDevice() { return false; }

}  // namespace mikami
