#pragma once

#include <filesystem>
#include <vector>

#include "io/design_files.hpp"

namespace mikami {

/// The files that a run writes. Each may be empty, which means that it is not wanted.
struct OutputPaths {
  std::filesystem::path def;
  std::filesystem::path jsonReport;
  std::filesystem::path drcReport;
  std::filesystem::path picture{};
  std::filesystem::path rc{};
  bool isWiresOnly = false;  ///< `def` lacks the placement, so it may not replace the input.
};

/// Throws `InputError` unless each output can be created, and is neither an input nor another
/// output. Only the routed DEF may replace the placed one, all of which it contains.
void validateOutputPaths(const OutputPaths& outputs, const DesignPaths& inputs,
                         std::vector<std::filesystem::path> otherInputs = {});

/// True if one of them is this process's standard output, as `/dev/stdout` is.
bool takesStandardOutput(const OutputPaths& outputs);

}  // namespace mikami
