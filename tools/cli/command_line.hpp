#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/cli/console.hpp"
#include "tools/cli/exit_code.hpp"

// What the subcommands use of CLI11. It is slow to compile, so only command_line.cpp includes it.

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace mikami {

/// An option that has been added to a command. Its methods chain.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required();
  /// What stands for the value in the help, such as `DIR`.
  Option valueName(const std::string& name);
  /// The option may be given several times.
  Option repeated();
  Option needs(Option other);
  Option excludes(Option other);

 private:
  friend class Command;

  CLI::Option* option_;
};

/// The numbers that an option accepts, both ends included.
template <class Number>
struct Bounds {
  Number least = std::numeric_limits<Number>::lowest();
  Number most = std::numeric_limits<Number>::max();
};

/// One subcommand. `names` is a list such as `-o,--output`. The targets must outlive the parse.
class Command {
 public:
  using Action = std::function<void(Console&)>;

  explicit Command(CLI::App* app) : app_(app) {}

  /// Makes the object that the options fill in, and names the function that then runs on it.
  template <class Arguments>
  Arguments& runs(void (*run)(const Arguments&, Console&)) {
    const auto arguments = std::make_shared<Arguments>();
    action_ = [arguments, run](Console& console) { run(*arguments, console); };
    return *arguments;
  }

  Option flag(const std::string& names, bool& target, const std::string& help);
  Option path(const std::string& names, std::filesystem::path& target, const std::string& help);
  Option paths(const std::string& names, std::vector<std::filesystem::path>& target,
               const std::string& help);
  /// `take` gets each value. It may throw `InputError`, whose message follows the option's name.
  Option text(const std::string& names, std::function<void(const std::string&)> take,
              const std::string& help);

  /// Four numbers: `X1 Y1 X2 Y2`.
  Option corners(const std::string& names, std::optional<std::array<double, 4>>& target,
                 const std::string& help);

  /// `target` is a `Number` or an optional one.
  template <class Number, class Target>
  Option number(const std::string& names, Target& target, Bounds<Number> bounds,
                const std::string& help) {
    using Wide =
        std::conditional_t<std::floating_point<Number>, double,
                           std::conditional_t<std::is_signed_v<Number>, int64_t, uint64_t>>;
    const auto take = [&target, bounds](const std::string& value) {
      target = static_cast<Number>(parseNumber<Wide>(value, {bounds.least, bounds.most}));
    };
    return text(names, take, help).valueName("N");
  }

  template <class Value, class Target>
  Option choice(const std::string& names, Target& target,
                const std::vector<std::pair<std::string, Value>>& choices,
                const std::string& help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& choice : choices) words.push_back(choice.first);
    return word(
        names, words, [&target, choices](size_t index) { target = choices[index].second; }, help);
  }

  /// Makes `option` the alternative to those of the named ones that the command has: they exclude
  /// it, and are no longer required.
  void replaces(Option option, const std::vector<std::string>& names);

  /// `-q`, and `-v` if it has a help text.
  void verbosityFlags(const std::string& verboseHelp = "");
  /// Command lines to show below the options.
  void examples(const std::string& lines);

 private:
  friend class CommandLine;

  template <class Number>
  static Number parseNumber(const std::string& text, Bounds<Number> bounds);
  Option word(const std::string& names, const std::vector<std::string>& words,
              std::function<void(size_t)> take, const std::string& help);

  CLI::App* app_;
  Action action_;
  Verbosity verbosity_ = Verbosity::kNormal;
};

/// The program's subcommands, of which a run names one.
class CommandLine {
 public:
  CommandLine(const std::string& description, const std::string& version,
              const std::string& footer);
  ~CommandLine();

  Command& add(const std::string& name, const std::string& description);

  /// Runs the subcommand that `words` name, and turns what it throws into a message and a code.
  ExitCode run(std::vector<std::string> words);

 private:
  std::unique_ptr<CLI::App> app_;
  std::list<Command> commands_;
};

}  // namespace mikami
