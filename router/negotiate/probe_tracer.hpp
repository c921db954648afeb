#pragma once

#include "router/negotiate/replay.hpp"
#include "router/negotiate/state.hpp"

namespace mikami {

/// Runs the line probes of the GPU on the host, in a copy of a loaded window, and notes what each
/// sweep changes. Of a plain grid, layers and points are those of its cells.
SearchReplay traceProbes(const State& state, const Task& task, const Window& loaded);

}  // namespace mikami
