#include <functional>
#include <map>
#include <regex>

#include "tests/e2e/command_fixture.hpp"

namespace mikami {
namespace {

using Form = std::function<std::string(const std::string&)>;

Form replacing(const std::string& pattern, const std::string& by) {
  return [=](const std::string& text) { return std::regex_replace(text, std::regex(pattern), by); };
}

/// Each way of saving a file gives the routing of the clean file.
class SavedForms : public CommandFixture {
 protected:
  /// `routing` runs the router on `names`, and returns something that can be compared.
  template <class Route>
  void expectNoFormMatters(const std::vector<std::string>& names, const Route& routing) {
    const std::map<std::string, Form> forms = {
        {"CRLF", replacing("\n", "\r\n")},
        {"CR", replacing("\n", "\r")},
        {"tabs", replacing(" ", "\t")},
        {"trailing blanks and empty lines", replacing("\n", "  \n\n")},
        {"no final newline", replacing("\n$", "")},
        {"end-of-file mark", [](const std::string& text) { return text + '\x1A'; }},
        {"byte-order mark", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
        {"Latin-1 comment", [](const std::string& text) { return "# 1 \xB5m\n" + text; }}};
    const auto expected = routing();
    std::map<std::string, std::string> clean;
    for (const std::string& name : names) clean[name] = read(name);
    for (const auto& [label, form] : forms) {
      for (const auto& [name, text] : clean) write(name, form(text));
      EXPECT_EQ(routing(), expected) << label;
    }
    for (const auto& [name, text] : clean) {
      write("packed.gz", text);
      std::filesystem::rename(folder() / "packed.gz", folder() / name);
    }
    EXPECT_EQ(routing(), expected) << "gzip";
  }
};

TEST_F(SavedForms, OfLefDefAndGuides) {
  generate(20);
  write("a.guide", "n0\n(\n0 0 9000 2000 M3\n0 0 2000 9000 M4\n)\n");
  expectNoFormMatters({"tech.lef", "cells.lef", "placed.def", "a.guide"}, [&] {
    const Invocation run = route("--def placed.def --guide a.guide -o routed.def --report r.json");
    EXPECT_THAT(run, exitsWith(0));
    std::vector<Wiring> wirings;
    for (const Net& net : readRouted("routed.def").nets) wirings.push_back(net.wiring);
    return std::pair(wirings, readJson("r.json").at("contest_terms").dump());
  });
}

TEST_F(SavedForms, OfGridsAndNetlists) {
  write("a.grid", "4 3 2 5\n1 1 1 1\n1 -1 3 1\n1 1 1 1\n1 1 1 1\n-1 -1 1 1\n1 1 1 9\n");
  write("a.nl", "2\n1 1 0 0 2 2 0\n2 1 0 2 1 3 2\n");
  expectNoFormMatters({"a.grid", "a.nl"}, [&] {
    EXPECT_THAT(mikami("route --grid a.grid --netlist a.nl -o a.route"), exitsWith(0));
    return read("a.route");
  });
}

}  // namespace
}  // namespace mikami
