#pragma once

#include <string>
#include <variant>
#include <vector>

namespace mikami {

/// Results with a name for each column, from which every form of a profile is written.
struct Table {
  struct Column {
    std::string key;  ///< In CSV and JSON.
    std::string title;
  };
  /// Empty where there is nothing to measure.
  using Value = std::variant<std::monostate, std::string, int64_t, double>;

  std::vector<Column> columns;
  std::vector<std::vector<Value>> rows;

  [[nodiscard]] const Value& at(size_t row, std::string_view key) const;
};

/// For people: a fraction has three or more digits, and an empty value is a dash.
std::string shownValue(const Table::Value& value);

/// In aligned columns, less those that are empty.
std::string plainText(const Table& table);
std::string csvText(const Table& table);
std::string htmlText(const Table& table);

}  // namespace mikami
