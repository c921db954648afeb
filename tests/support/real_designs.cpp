#include "tests/support/real_designs.hpp"

#include <cstdlib>
#include <sstream>

#include "io/text/files.hpp"

namespace mikami {

namespace fs = std::filesystem;

fs::path designsFolder() {
  if (const char* folder = std::getenv("MIKAMI_DESIGNS")) return folder;
  const fs::path build = fs::canonical("/proc/self/exe").parent_path();
  return build.parent_path() / "../shared/designs";
}

std::vector<fs::path> lefsOf(const std::string& name) {
  std::istringstream table(readFile(designsFolder() / "designs.tsv"));
  std::vector<fs::path> lefs;
  for (std::string line; std::getline(table, line);) {
    if (!line.starts_with(name + '\t')) continue;
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      if (word.ends_with("lef.gz")) lefs.push_back(designsFolder() / word);
    }
  }
  return lefs;
}

}  // namespace mikami
