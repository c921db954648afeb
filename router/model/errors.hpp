#pragma once

#include <stdexcept>

namespace mikami {

/// Bad input or usage. The message names the file, the line and the cause where there are any.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The machine failed: no GPU where one was asked for, no memory, a full disk.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A search disagreed with the reference router.
class VerifyError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace mikami
