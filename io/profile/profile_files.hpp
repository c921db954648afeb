#pragma once

#include <array>
#include <string>

#include "router/profile/profile.hpp"

namespace mikami {

/// The tables and the description of the input, for a terminal.
std::string profileText(const Profile& profile);

struct ProfileFile {
  const char* name;
  std::string (*text)(const Profile&);
};

/// What a profile writes into its folder.
extern const std::array<ProfileFile, 5> kProfileFiles;

}  // namespace mikami
