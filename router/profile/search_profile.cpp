#include "router/profile/search_profile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

std::string describe(const Answer& answer) {
  if (answer.cost == kUnreachable) return "no path";
  return fmt::format("{} by path {:016x}", answer.cost, answer.path);
}

/// The strategies of one kind of search that a replay can tell apart.
std::vector<Strategy> distinctStrategies(const SearchProfileOptions& options, SearchKind search) {
  const Strategy& base = options.base;
  std::vector<Strategy> distinct;
  for (Strategy strategy : options.strategies) {
    if (strategy.search != search) continue;
    strategy.boundary = base.boundary;
    strategy.order = base.order;
    if (search == SearchKind::kMikami) strategy.bound = base.bound;
    if (options.gpu == nullptr) {
      strategy.rows = base.rows;
      strategy.memory = base.memory;
      strategy.launch = base.launch;
      strategy.sharing = base.sharing;
    }
    if (std::ranges::find(distinct, strategy) == distinct.end()) distinct.push_back(strategy);
  }
  return distinct;
}

/// The rows of one kind of search, all held to the same answers.
class RowMaker {
 public:
  RowMaker(const SearchBatch& batch, const SearchProfileOptions& options, SearchKind search,
           SearchProfile& profile)
      : batch_(batch), options_(options), base_(options.base), profile_(profile) {
    base_.search = search;
  }

  void addHostRows() {
    const bool isClassic = base_.search == SearchKind::kMikami;
    const Pass serial = addRow(isClassic ? "serial Mikami" : "serial Lee",
                               *makeHostReplayer(batch_, HostRouter::kSerial), base_, true);
    addRow("CPU back end", *makeHostReplayer(batch_, HostRouter::kBackEnd), base_, true);
    if (!isClassic) return;
    profile_.lineLengths = serial.lineLengths;
    for (const Answer& answer : serial.answers) {
      if (answer.cost != kUnreachable) profile_.levelsNeeded.add(answer.cost);
    }
  }

  void addStrategy(const Strategy& strategy) {
    const std::string settings = settingsOf(strategy, base_);
    const std::string name = settings.empty() ? "default" : settings;
    if (options_.gpu != nullptr) {
      addRow(name, *options_.gpu, strategy, true);
    } else {
      addRow(name, *makeHostReplayer(batch_, HostRouter::kProbes), strategy, false);
    }
  }

 private:
  /// Returns the counting pass.
  Pass addRow(const std::string& name, Replayer& replayer, const Strategy& strategy, bool isTimed) {
    const auto checkedPass = [&](PassKind kind) {
      Pass pass = replayer.run(strategy, kind);
      check(name, pass.answers);
      return pass;
    };
    if (options_.onRow) options_.onRow(fmt::format("{} search, {}", nameOf(strategy.search), name));
    Pass counted = checkedPass(PassKind::kCounting);
    SearchRow row{strategy.search, name, &replayer == options_.gpu, {}, counted.counts};
    // On the host the counting pass has been the warm-up. A GPU counts in a kernel of its own.
    if (row.isOnGpu) checkedPass(PassKind::kWarmUp);
    for (int i = 0; isTimed && i < options_.repeats; ++i) {
      row.seconds.push_back(checkedPass(PassKind::kTimed).seconds);
    }
    std::ranges::sort(row.seconds);
    profile_.rows.push_back(std::move(row));
    return counted;
  }

  /// The serial router sets the costs, and the first router that traces sets the paths.
  void check(const std::string& name, const std::vector<Answer>& answers) {
    if (expected_.empty()) expected_ = answers;
    for (size_t i = 0; i < answers.size(); ++i) {
      Answer& expected = expected_[i];
      if (expected.path == 0) expected.path = answers[i].path;
      if (answers[i].cost == expected.cost &&
          (answers[i].path == 0 || answers[i].path == expected.path)) {
        continue;
      }
      throw VerifyError(fmt::format("{} search, {}: search {} found {}, and the reference {}",
                                    nameOf(base_.search), name, i, describe(answers[i]),
                                    describe(expected)));
    }
  }

  const SearchBatch& batch_;
  const SearchProfileOptions& options_;
  Strategy base_;
  SearchProfile& profile_;
  std::vector<Answer> expected_;
};

}  // namespace

SearchProfile profileSearches(const SearchBatch& batch, const SearchProfileOptions& options) {
  SearchProfile profile;
  for (const RecordedSearch& search : batch.linear.searches) {
    profile.windowCells.add(windowSize(batch.grid.view(), search.box).cells);
  }
  for (const SearchKind search : {SearchKind::kCheapest, SearchKind::kMikami}) {
    RowMaker rows(batch, options, search, profile);
    rows.addHostRows();
    for (const Strategy& strategy : distinctStrategies(options, search)) rows.addStrategy(strategy);
  }
  return profile;
}

std::vector<Strategy> searchSweep(const Strategy& base) {
  std::vector<Strategy> sweep;
  for (const char* search : {"search=cheapest", "search=mikami"}) {
    for (const char* settings :
         {"", "rows=thread", "rows=warp", "probes=active", "probes=plain", "bound=none",
          "memory=linear", "memory=pitched", "memory=shared", "sharing=1", "sharing=4", "sharing=8",
          "sharing=16", "launch=single"}) {
      sweep.push_back(withSettings(withSettings(base, search), settings));
    }
  }
  sweep.push_back(
      withSettings(base, "search=mikami,rows=warp,probes=plain,memory=pitched,launch=single"));
  return sweep;
}

}  // namespace mikami
