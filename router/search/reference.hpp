#pragma once

#include "router/search/lee.hpp"
#include "router/search/serial_mikami.hpp"

namespace mikami {

/// The serial routers that every other search is held to.
class ReferenceSearch {
 public:
  /// What a search of this kind must leave in `window.best`; see `searchAs`. It uses the window's
  /// labels. Throws `VerifyError` if serial Mikami and Lee differ on whether there is an open path.
  Arrival expectedOf(Window& window, SearchKind kind);

 private:
  Lee lee_;
  SerialMikami mikami_;
};

}  // namespace mikami
