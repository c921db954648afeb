#include "io/profile/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "io/view/xml_text.hpp"

namespace mikami {
namespace {

bool isText(const Table& table, size_t column) {
  return !table.rows.empty() && std::holds_alternative<std::string>(table.rows.front()[column]);
}

std::vector<size_t> filledColumns(const Table& table) {
  std::vector<size_t> filled;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const auto isFilled = [column](const auto& row) { return row[column].index() != 0; };
    if (std::ranges::any_of(table.rows, isFilled)) filled.push_back(column);
  }
  return filled;
}

/// Texts are our own, and have commas but no quotes.
std::string csvField(const Table::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return fmt::format("\"{}\"", *text);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{:.6g}", *number);
  return value.index() == 0 ? "" : shownValue(value);
}

}  // namespace

const Table::Value& Table::at(size_t row, std::string_view key) const {
  return rows.at(row).at(std::ranges::find(columns, key, &Column::key) - columns.begin());
}

std::string shownValue(const Table::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* whole = std::get_if<int64_t>(&value)) return fmt::to_string(*whole);
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return "-";
  const int decimals = *number > 0 ? 2 - static_cast<int>(std::floor(std::log10(*number))) : 0;
  return fmt::format("{:.{}f}", *number, std::clamp(decimals, 0, 4));
}

std::string plainText(const Table& table) {
  std::vector<std::vector<std::string>> lines(table.rows.size() + 1);
  for (const size_t column : filledColumns(table)) {
    std::vector<std::string> cells{table.columns[column].title};
    for (const auto& row : table.rows) cells.push_back(shownValue(row[column]));
    const size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (size_t i = 0; i < cells.size(); ++i) {
      lines[i].push_back(isText(table, column) ? fmt::format("{:<{}}", cells[i], width)
                                               : fmt::format("{:>{}}", cells[i], width));
    }
  }
  std::string text;
  for (const auto& line : lines) text += fmt::format("{}\n", fmt::join(line, "  "));
  return text;
}

std::string csvText(const Table& table) {
  std::vector<std::string> fields;
  for (const Table::Column& column : table.columns) fields.push_back(column.key);
  std::string text = fmt::format("{}\n", fmt::join(fields, ","));
  for (const auto& row : table.rows) {
    std::ranges::transform(row, fields.begin(), csvField);
    text += fmt::format("{}\n", fmt::join(fields, ","));
  }
  return text;
}

std::string htmlText(const Table& table) {
  const std::vector<size_t> columns = filledColumns(table);
  const auto cell = [&table](const char* tag, size_t column, const std::string& content) {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, isText(table, column) ? " class=\"text\"" : "",
                       view::xmlText(content));
  };
  std::string text = "<table>\n<tr>";
  for (const size_t column : columns) text += cell("th", column, table.columns[column].title);
  for (const auto& row : table.rows) {
    text += "</tr>\n<tr>";
    for (const size_t column : columns) text += cell("td", column, shownValue(row[column]));
  }
  return text + "</tr>\n</table>\n";
}

}  // namespace mikami
