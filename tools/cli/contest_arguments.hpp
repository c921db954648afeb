#pragma once

#include <string>
#include <vector>

namespace mikami {

/// Turns the command line of the ISPD 2018 and 2019 contests into that of `route`. Any other comes
/// back as it is. The words are those after the program's name.
std::vector<std::string> fromContestArguments(std::vector<std::string> words);

}  // namespace mikami
