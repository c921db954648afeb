#pragma once

#include "io/profile/table.hpp"
#include "router/profile/profile.hpp"

// A profile's numbers; docs/profile.md explains the columns.

namespace mikami {

Table searchTable(const Profile& profile);
Table routingTable(const Profile& profile);

/// Something that describes the input, with the columns `from`, `to` and `count`.
struct Distribution {
  std::string key;
  std::string title;
  Table bins;
};
std::vector<Distribution> distributionsOf(const Profile& profile);

/// What was measured, and on what.
std::string captionOf(const Profile& profile);

}  // namespace mikami
