#pragma once

#include <string>
#include <vector>

namespace mikami {

struct Bar {
  std::string label;
  double value = 0;
  std::string shown;  ///< The value, as it stands after the bar.
  bool isPale = false;
};

enum class Scale : uint8_t { kLinear, kLogarithmic };

/// Horizontal bars, as an SVG that can stand alone or in a page.
std::string barChart(const std::string& title, const std::vector<Bar>& bars, Scale scale);

}  // namespace mikami
