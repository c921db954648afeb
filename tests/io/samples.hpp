#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "io/design_files.hpp"

// A small technology and design that the tests of the readers and the writer vary.
namespace mikami::samples {

inline constexpr LayerId kM1{0};
inline constexpr LayerId kV1{1};
inline constexpr LayerId kM2{2};
inline constexpr LayerId kV2{3};
inline constexpr LayerId kM3{4};

/// 1000 units a micron; `poly`, then `m1` to `m3` with their cut layers, and no via.
std::string layersLef();
/// The layers, the vias `via12` and `via23`, and the macro `INV` with pins `A`, `Y` and `VDD`.
std::string lef();
/// A DEF of 1000 units a micron. `body` starts on line 3.
std::string def(std::string_view body);
/// A section with the right count. Each entry has its dash and its semicolon added.
std::string section(std::string_view keyword, const std::vector<std::string>& entries);
/// `COMPONENTS` with the inverters `u1`, `u2` and `u3`, on one line.
std::string inverters();

/// Reads texts under the names `t.lef`, `t.def` and `t.guide`.
LoadedDesign parse(const std::string& lefText, const std::string& defText,
                   const std::string& guideText = "");
/// The design of a DEF body, in the sample technology.
Design designOf(std::string_view body);

/// The message of the `InputError` that the action throws; empty if it throws none.
std::string refusalOf(const std::function<void()>& action);
std::string refusalOfLef(const std::string& lefText);
std::string refusalOfDef(std::string_view body);

const Net& netNamed(const Design& design, std::string_view name);
/// The metal of the wires, without vias and patches.
std::vector<LayerBox> wireBoxes(const Wiring& wiring);
int64_t areaOf(std::span<const LayerBox> shapes);
/// Every shape, track, pin list and guide as text, to compare two readings of one design.
std::string describe(const Design& design);

}  // namespace mikami::samples
