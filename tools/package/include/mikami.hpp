#pragma once

// All that a program needs to read, route, repair, check and write a design. See docs/library.md.

#include "cuda/cuda_backend.hpp"
#include "io/def/edited_def.hpp"
#include "io/design_files.hpp"
#include "io/text/files.hpp"
#include "router/backend/cpu_backend.hpp"
#include "router/eco/session.hpp"
#include "router/flow/route_design.hpp"
#include "router/model/errors.hpp"

namespace mikami {

/// Connects every net, on a back end that has started already.
inline RouteResult routeDesign(const Design& design, const RouteOptions& options,
                               Backend& backend) {
  return routeDesign(design, options, [&backend]() -> Backend& { return backend; });
}

}  // namespace mikami
