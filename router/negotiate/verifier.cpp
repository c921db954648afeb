#include "router/negotiate/verifier.hpp"

#include <string>

#include "router/model/errors.hpp"
#include "router/negotiate/window_loader.hpp"
#include "router/parallel/share_out.hpp"
#include "router/search/lee.hpp"

namespace mikami {
namespace {

std::string describe(Arrival arrival) {
  return arrival == kNoArrival ? "no path" : "cost " + std::to_string(arrivalCost(arrival));
}

}  // namespace

int64_t verifySearches(const Problem& problem, const Round& round, SearchRecord& record) {
  State state = hostView(problem);
  state.round = round;
  state.nets = record.nets.data();
  state.gates = record.gates.data();
  std::vector<Arrival> expected(record.tasks.size(), kNoArrival);
  std::atomic<int64_t> searches = 0;
  shareOut(std::ssize(record.tasks), 1, [&](int, int32_t i) {
    const Task& task = record.tasks[i];
    if (task.outcome == Outcome::kIdle) return;
    Window window;
    frameWindow(state, task, record.cells.data() + record.offsets[i], window);
    window.gateCount = task.gateCount;
    expected[i] = leeSearch(window);
    ++searches;
  });
  for (size_t i = 0; i < record.tasks.size(); ++i) {
    const Task& task = record.tasks[i];
    if (task.best == expected[i]) continue;
    throw VerifyError("round " + std::to_string(round.number) + ", net number " +
                      std::to_string(indexOf(task.net)) + ": the search found " +
                      describe(task.best) + ", and the Lee router " + describe(expected[i]));
  }
  return searches;
}

}  // namespace mikami
