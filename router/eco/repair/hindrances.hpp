#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/eco/change.hpp"
#include "router/eco/site/site.hpp"

namespace mikami {

/// The hard limits at the violations that a repair has left. Where none lies at a violation itself,
/// those that narrow the ways around it.
std::vector<Hindrance> findHindrances(const Ground& ground, std::span<const Violation> violations);

}  // namespace mikami
