#include "io/view/marker_database.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "io/report/drc_report.hpp"
#include "io/report/run_report.hpp"
#include "io/view/xml_text.hpp"

namespace mikami::view {
namespace {

/// KLayout parses a value, and each part of a category's path, as a quoted string.
std::string inQuotes(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) {
    if (letter == '\'' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return xmlText(quoted + "'");
}

std::string layerName(const Technology& tech, LayerId layer) {
  return layer == LayerId::kNone ? "-" : tech.layers[layer].name;
}

std::string categoriesText(const Technology& tech, std::span<const Violation> violations) {
  std::map<std::string_view, std::set<LayerId>> layersByKind;
  for (const Violation& violation : violations) {
    layersByKind[nameOf(violation.kind)].insert(violation.layer);
  }
  std::string text;
  for (const auto& [kind, layers] : layersByKind) {
    text += fmt::format("<category><name>{}</name><categories>\n", kind);
    for (const LayerId layer : layers) {
      text +=
          fmt::format("<category><name>{}</name></category>\n", xmlText(layerName(tech, layer)));
    }
    text += "</categories></category>\n";
  }
  return text;
}

std::string itemText(const Design& design, const std::string& cell, const Violation& violation) {
  const Technology& tech = design.tech;
  const Box& box = violation.box;
  return fmt::format(
      "<item><category>{}.{}</category><cell>{}</cell><multiplicity>1</multiplicity><values>"
      "<value>box: ({},{};{},{})</value><value>text: {}</value></values></item>\n",
      inQuotes(nameOf(violation.kind)), inQuotes(layerName(tech, violation.layer)), cell,
      inMicrons(tech, box.xlo), inMicrons(tech, box.ylo), inMicrons(tech, box.xhi),
      inMicrons(tech, box.yhi), inQuotes(describeSources(design, violation)));
}

}  // namespace

std::string markerDatabaseText(const Design& design, std::span<const Violation> violations) {
  const std::string cell = xmlText(design.name.empty() ? "TOP" : design.name);
  std::string text = fmt::format(R"(<?xml version="1.0" encoding="utf-8"?>
<report-database>
<description>Violations found by Mikami</description>
<top-cell>{0}</top-cell>
<categories>
{1}</categories>
<cells><cell><name>{0}</name></cell></cells>
<items>
)",
                                 cell, categoriesText(design.tech, violations));
  for (const Violation& violation : violations) text += itemText(design, cell, violation);
  return text + "</items>\n</report-database>\n";
}

}  // namespace mikami::view
