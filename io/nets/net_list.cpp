#include "io/nets/net_list.hpp"

#include <set>

#include "io/text/files.hpp"
#include "io/text/tokenizer.hpp"

namespace mikami {

NameTable netNames(const Design& design) {
  NameTable names;
  names.reserve(design.nets.size());
  for (int32_t net = 0; net < design.nets.count(); ++net) {
    names.insert(design.nets[NetId{net}].name, net);
  }
  return names;
}

std::vector<NetId> readNetList(const std::filesystem::path& path, const Design& design) {
  const std::string text = readFile(path);
  const TextFile file{path.string(), text};
  const NameTable names = netNames(design);
  std::set<NetId> nets;
  for (Tokenizer tokens(file); !tokens.atEnd();) {
    const NetId net{names.find(tokens.next())};
    if (net == NetId::kNone) tokens.fail("unknown net " + shown(tokens.last()));
    nets.insert(net);
  }
  return {nets.begin(), nets.end()};
}

}  // namespace mikami
