#include "io/profile/profile_files.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/profile/bar_chart.hpp"
#include "io/profile/profile_tables.hpp"
#include "io/view/xml_text.hpp"

namespace mikami {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view kPage = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Mikami profile of {0}</title>
<style>
body {{ font: 14px/1.4 sans-serif; margin: 2em; color: #111; background: white }}
svg {{ max-width: 100%; height: auto; vertical-align: top; margin: 0 1em 1em 0 }}
table {{ border-collapse: collapse; margin-bottom: 1.5em }}
th, td {{ padding: 2px 8px; text-align: right; border-bottom: 1px solid #ddd }}
.text {{ text-align: left }}
</style>
</head>
<body>
<h1>Mikami profile of {0}</h1>
<p>{1}</p>
<h2>The same searches, by each strategy</h2>
<p>Times and counts are for one search. Pale bars are the CPU's. All gave the same answers.</p>
{2}<h2>Whole routings</h2>
{3}<h2>The benchmark</h2>
{4}</body>
</html>
)";

Json jsonOf(const Table& table) {
  Json rows = Json::array();
  for (const auto& values : table.rows) {
    Json& row = rows.emplace_back();
    for (size_t i = 0; i < values.size(); ++i) {
      Json& field = row[table.columns[i].key];
      std::visit(
          [&field]<class T>(const T& value) {
            if constexpr (!std::is_same_v<T, std::monostate>) field = value;
          },
          values[i]);
    }
  }
  return rows;
}

std::string jsonText(const Profile& profile) {
  Json json{{"input", profile.input},
            {"length_unit", profile.unit},
            {"card", nullptr},
            {"threads", profile.threads},
            {"repeats", profile.repeats},
            {"routing_searches", profile.searches},
            {"replayed_searches", profile.replayedSearches},
            {"replayed_cells", profile.replayedCells},
            {"searches", jsonOf(searchTable(profile))},
            {"routings", jsonOf(routingTable(profile))}};
  if (profile.card) {
    json["card"] = {{"name", profile.card->name},
                    {"bytes_per_second", profile.card->bytesPerSecond}};
  }
  for (const Distribution& d : distributionsOf(profile)) json[d.key] = jsonOf(d.bins);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// A bar for each row that has a number under `key`.
template <class Describe>
std::string chartOf(const Table& table, const std::string& key, const std::string& title,
                    Scale scale, Describe describe) {
  std::vector<Bar> bars;
  for (size_t row = 0; row < table.rows.size(); ++row) {
    const Table::Value& value = table.at(row, key);
    if (value.index() == 0) continue;
    Bar& bar = bars.emplace_back();
    const auto* whole = std::get_if<int64_t>(&value);
    bar.value = whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
    bar.shown = shownValue(value);
    describe([&](const char* column) { return shownValue(table.at(row, column)); }, bar);
  }
  return bars.empty() ? "" : barChart(title, bars, scale);
}

std::string searchChart(const Table& table, const char* key, const std::string& title,
                        Scale scale) {
  return chartOf(table, key, title, scale, [](auto field, Bar& bar) {
    bar.label = field("search") + ": " + field("router");
    bar.isPale = field("runs_on") == "CPU";
  });
}

std::string timeChart(const Profile& profile) {
  return searchChart(searchTable(profile), "microseconds",
                     profile.input + ": microseconds for one search", Scale::kLogarithmic);
}

std::string searchSection(const Profile& profile) {
  const Table table = searchTable(profile);
  return htmlText(table) + timeChart(profile) +
         searchChart(table, "cells", "Cells visited", Scale::kLogarithmic) +
         searchChart(table, "lanes_per_warp", "Active lanes per warp", Scale::kLinear) +
         searchChart(table, "bandwidth_percent", "Percent of the card's bandwidth", Scale::kLinear);
}

std::string routingSection(const Profile& profile) {
  const Table table = routingTable(profile);
  const auto named = [](auto field, Bar& bar) { bar.label = field("strategy"); };
  return htmlText(table) + chartOf(table, "seconds", "Seconds", Scale::kLinear, named) +
         chartOf(table, "windows_regrown", "Windows regrown", Scale::kLinear, named);
}

std::string rangeOf(const std::string& from, const std::string& to) {
  return from == to ? from : from + "-" + to;
}

std::string pageText(const Profile& profile) {
  std::string benchmark;
  for (const Distribution& d : distributionsOf(profile)) {
    benchmark += chartOf(d.bins, "count", d.title, Scale::kLinear, [](auto field, Bar& bar) {
      bar.label = rangeOf(field("from"), field("to"));
    });
  }
  return fmt::format(kPage, view::xmlText(profile.input), view::xmlText(captionOf(profile)),
                     searchSection(profile), routingSection(profile), benchmark);
}

}  // namespace

std::string profileText(const Profile& profile) {
  std::string text =
      fmt::format("{}\n\nFor one search:\n{}\nWhole routings:\n{}\n", captionOf(profile),
                  plainText(searchTable(profile)), plainText(routingTable(profile)));
  for (const Distribution& d : distributionsOf(profile)) {
    text += d.title + ":\n";
    for (const auto& bin : d.bins.rows) {
      text += fmt::format("  {}: {}", rangeOf(shownValue(bin[0]), shownValue(bin[1])),
                          shownValue(bin[2]));
    }
    text += "\n";
  }
  return text;
}

const std::array<ProfileFile, 5> kProfileFiles{{
    {"profile.html", pageText},
    {"profile.json", jsonText},
    {"searches.csv", [](const Profile& profile) { return csvText(searchTable(profile)); }},
    {"routings.csv", [](const Profile& profile) { return csvText(routingTable(profile)); }},
    {"times.svg", timeChart},
}};

}  // namespace mikami
