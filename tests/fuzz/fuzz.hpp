#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include "io/design_files.hpp"
#include "router/model/errors.hpp"

namespace mikami {

NamedText smallLef();
NamedText smallDef();

/// Hands the bytes to a reader, which may take them or refuse them by a file's name. All else is a
/// finding: another exception, an `abort`, or a report of a sanitizer.
template <class Read>
int fuzz(const uint8_t* data, size_t size, const Read& read) {
  try {
    read(NamedText{"fuzzed.txt", std::string(data, data + size)});
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    if (!message.starts_with("fuzzed.txt:") && !message.starts_with("small.")) throw;
  }
  return 0;
}

}  // namespace mikami

// libFuzzer's entry point.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
