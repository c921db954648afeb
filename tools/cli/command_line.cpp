#include "tools/cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <new>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

/// An unset shell variable must not pass for a file that is not wanted.
std::filesystem::path parsePath(const std::string& name) {
  if (name.empty()) throw InputError("the name is empty");
  return name;
}

ExitCode explainFailure(const Command::Action& action, Console& console) {
  try {
    action(console);
    return ExitCode::kClean;
  } catch (const InputError& error) {
    console.error(error.what());
    return ExitCode::kBadInput;
  } catch (const MachineError& error) {
    console.error(error.what());
  } catch (const VerifyError& error) {
    console.error(std::string("--verify: ") + error.what());
  } catch (const std::bad_alloc&) {
    console.error("out of memory");
  } catch (const std::exception& error) {
    console.error(std::string("internal error: ") + error.what());
  }
  return ExitCode::kMachineFailed;
}

}  // namespace

Option Option::required() { return Option(option_->required()); }
Option Option::valueName(const std::string& name) { return Option(option_->type_name(name)); }
Option Option::repeated() { return Option(option_->take_all()); }
Option Option::needs(Option other) { return Option(option_->needs(other.option_)); }
Option Option::excludes(Option other) { return Option(option_->excludes(other.option_)); }

void Command::replaces(Option option, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    CLI::Option* other = app_->get_option_no_throw(name);
    if (other != nullptr) other->required(false)->excludes(option.option_);
  }
}

Option Command::flag(const std::string& names, bool& target, const std::string& help) {
  return Option(app_->add_flag(names, target, help));
}

Option Command::path(const std::string& names, std::filesystem::path& target,
                     const std::string& help) {
  const auto take = [&target](const std::string& name) { target = parsePath(name); };
  return text(names, take, help).valueName("FILE");
}

Option Command::paths(const std::string& names, std::vector<std::filesystem::path>& target,
                      const std::string& help) {
  const auto take = [&target](const std::string& name) { target.push_back(parsePath(name)); };
  const Option option = text(names, take, help).valueName("FILE").repeated();
  // One use may name several files, as a shell pattern does.
  app_->get_options().back()->expected(1, -1)->allow_extra_args();
  return option;
}

Option Command::text(const std::string& names, std::function<void(const std::string&)> take,
                     const std::string& help) {
  const std::string longName = names.substr(names.rfind(',') + 1);
  const auto takeAll = [take = std::move(take), longName](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) take(value);
    } catch (const InputError& error) {
      throw CLI::ValidationError(longName, error.what());
    }
    return true;
  };
  return Option(app_->add_option(names, CLI::callback_t(takeAll), help)->type_name("TEXT"));
}

Option Command::corners(const std::string& names, std::optional<std::array<double, 4>>& target,
                        const std::string& help) {
  const auto take = [&target](const std::array<double, 4>& corners) { target = corners; };
  return Option(app_->add_option_function<std::array<double, 4>>(names, take, help))
      .valueName("X1 Y1 X2 Y2");
}

Option Command::word(const std::string& names, const std::vector<std::string>& words,
                     std::function<void(size_t)> take, const std::string& help) {
  const auto takeWord = [words, take = std::move(take)](const std::string& value) {
    const auto found = std::find(words.begin(), words.end(), value);
    if (found == words.end()) {
      throw InputError(fmt::format("{} is not one of {}", value, fmt::join(words, ", ")));
    }
    take(static_cast<size_t>(found - words.begin()));
  };
  return text(names, takeWord, help).valueName(fmt::format("{}", fmt::join(words, "|")));
}

template <class Number>
Number Command::parseNumber(const std::string& text, Bounds<Number> bounds) {
  Number value{};
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  // Written so that "nan" is out of bounds.
  if (error == std::errc() && end == last && value >= bounds.least && value <= bounds.most) {
    return value;
  }
  throw InputError(fmt::format("{} is not a {} from {} to {}", text,
                               std::integral<Number> ? "whole number" : "number", bounds.least,
                               bounds.most));
}

template double Command::parseNumber(const std::string&, Bounds<double>);
template int64_t Command::parseNumber(const std::string&, Bounds<int64_t>);
template uint64_t Command::parseNumber(const std::string&, Bounds<uint64_t>);

void Command::verbosityFlags(const std::string& verboseHelp) {
  app_->add_flag_callback(
      "-q,--quiet", [this] { verbosity_ = Verbosity::kQuiet; }, "Log only warnings and errors");
  if (verboseHelp.empty()) return;
  app_->add_flag_callback(
      "-v,--verbose", [this] { verbosity_ = Verbosity::kVerbose; }, verboseHelp);
}

void Command::examples(const std::string& lines) { app_->footer("Examples:\n" + lines); }

CommandLine::CommandLine(const std::string& description, const std::string& version,
                         const std::string& footer)
    : app_(std::make_unique<CLI::App>(description, "mikami")) {
  app_->footer(footer);
  app_->set_version_flag("--version", version);
  app_->require_subcommand(1);
}

CommandLine::~CommandLine() = default;

Command& CommandLine::add(const std::string& name, const std::string& description) {
  return commands_.emplace_back(app_->add_subcommand(name, description));
}

ExitCode CommandLine::run(std::vector<std::string> words) {
  try {
    std::reverse(words.begin(), words.end());  // CLI11 takes them from the back.
    app_->parse(words);
  } catch (const CLI::ParseError& error) {
    return app_->exit(error) == 0 ? ExitCode::kClean : ExitCode::kBadInput;
  }
  const Command& command = *std::find_if(commands_.begin(), commands_.end(),
                                         [](const Command& each) { return each.app_->parsed(); });
  Console console(command.verbosity_);
  return explainFailure(command.action_, console);
}

}  // namespace mikami
