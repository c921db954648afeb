#include "io/profile/bar_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/view/xml_text.hpp"

namespace mikami {
namespace {

// In pixels.
constexpr int kRowHeight = 20;
constexpr int kTitleHeight = 30;
constexpr int kCharacterWidth = 7;
constexpr int kGap = 8;
constexpr int kLongestBar = 320;
constexpr int kRoomForValue = 70;

/// Maps values to the lengths of bars. A logarithmic axis starts at a power of ten.
struct Axis {
  Scale scale;
  double low = HUGE_VAL;
  double high = 0;

  Axis(const std::vector<Bar>& bars, Scale kind) : scale(kind) {
    for (const Bar& bar : bars) {
      if (bar.value > 0) low = std::min(low, bar.value);
      high = std::max(high, bar.value);
    }
    low = std::pow(10, std::floor(std::log10(low / 2)));
  }

  [[nodiscard]] double lengthOf(double value) const {
    if (value <= 0) return 0;
    return kLongestBar *
           (scale == Scale::kLinear ? value / high : std::log(value / low) / std::log(high / low));
  }
};

}  // namespace

std::string barChart(const std::string& title, const std::vector<Bar>& bars, Scale scale) {
  const Axis axis(bars, scale);
  size_t longest = 0;
  for (const Bar& bar : bars) longest = std::max(longest, bar.label.size());
  const int left = static_cast<int>(longest) * kCharacterWidth + 2 * kGap;
  const int width = left + kLongestBar + kRoomForValue;
  const int bottom = kTitleHeight + static_cast<int>(bars.size()) * kRowHeight;
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12">)"
      "\n"
      R"(<title>{2}</title><rect width="100%" height="100%" fill="white"/><text x="{3}" y="18" font-weight="bold">{2}</text>)"
      "\n",
      width, bottom + kRowHeight, view::xmlText(title), kGap);
  for (double tick = axis.low; scale == Scale::kLogarithmic && tick <= axis.high; tick *= 10) {
    svg += fmt::format(
        R"(<path d="M{0:.1f} {1}V{2}" stroke="#ddd"/><text x="{0:.1f}" y="{3}" text-anchor="middle" fill="#666">{4:g}</text>)"
        "\n",
        left + axis.lengthOf(tick), kTitleHeight, bottom, bottom + kRowHeight - kGap, tick);
  }
  int top = kTitleHeight;
  for (const Bar& bar : bars) {
    const double length = axis.lengthOf(bar.value);
    svg += fmt::format(
        R"svg(<g transform="translate({} {})"><text x="-{}" y="13" text-anchor="end">{}</text><rect y="2" width="{:.1f}" height="15" fill="{}"/><text x="{:.1f}" y="13">{}</text></g>)svg"
        "\n",
        left, top, kGap, view::xmlText(bar.label), length, bar.isPale ? "#b8bec6" : "#2f6db5",
        length + kGap, view::xmlText(bar.shown));
    top += kRowHeight;
  }
  return svg + "</svg>\n";
}

}  // namespace mikami
