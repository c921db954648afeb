#pragma once

#include "tests/e2e/small_design.hpp"

namespace mikami {

/// Runs `mikami eco` on designs of a few lines.
class EcoCommand : public SmallDesign {
 protected:
  /// Wires on the tracks, straight between the pins of `writeCrossing`.
  static constexpr const char* kWireA = "+ ROUTED M3 ( 300 2970 ) ( 5700 * )";
  static constexpr const char* kWireB = "+ ROUTED M2 ( 3100 270 ) ( * 5670 )";

  /// Mends `def` into `out.def` and `r.json`.
  Invocation eco(const std::string& def, const std::string& options = "") {
    return mikami("eco --lef tech.lef --lef cells.lef -o out.def --report r.json --def " + def +
                  " " + options);
  }

  /// Expects `eco` and then `check` to call the result clean, and returns it as it is read back.
  Design mendClean(const std::string& def, const std::string& options = "") {
    EXPECT_THAT(eco(def, options), exitsWith(0));
    EXPECT_THAT(check("--def out.def"), exitsWith(0));
    return readRouted("out.def");
  }

  /// From the last report: `net (reason)` for each.
  [[nodiscard]] std::vector<std::string> changedNets() const {
    const nlohmann::json report = readJson("r.json");
    std::vector<std::string> nets;
    for (const nlohmann::json& net : report.at("changed_nets")) {
      nets.push_back(net.at("net").get<std::string>() + " (" + net.at("reason").get<std::string>() +
                     ")");
    }
    return nets;
  }

  /// Writes a copy of a file with the first `from` replaced.
  void edit(const std::string& source, const std::string& target, const std::string& from,
            const std::string& to) {
    std::string text = read(source);
    write(target, text.replace(text.find(from), from.size(), to));
  }

  static std::string blockage(const std::string& layer, const std::string& corners) {
    return section("BLOCKAGES", {"LAYER " + layer + " RECT " + corners});
  }
  /// Across net `a` of `writeCrossing`, well to the left of net `b`.
  static std::string blockageOnA() { return blockage("M3", "( 1500 2800 ) ( 1900 3100 )"); }
};

}  // namespace mikami
