#include "router/negotiate/verifier.hpp"

#include <string>

#include "router/model/errors.hpp"
#include "router/negotiate/window_frame.hpp"
#include "router/parallel/share_out.hpp"
#include "router/search/reference.hpp"

namespace mikami {
namespace {

std::string differenceOf(Arrival found, Arrival expected, SearchKind kind) {
  const bool isClassic = kind == SearchKind::kMikami;
  const auto describe = [isClassic](Arrival arrival) -> std::string {
    if (arrival == kNoArrival) return "no path";
    return (isClassic ? "bends or cost " : "cost ") + std::to_string(arrivalCost(arrival));
  };
  return "the search found " + describe(found) +
         (isClassic ? ", and the serial routers " : ", and the Lee router ") + describe(expected);
}

struct Worker {
  ReferenceSearch reference;
  std::vector<uint32_t> memory;
};

}  // namespace

int64_t verifySearches(const Problem& problem, const Round& round, SearchRecord& record) {
  State state = hostView(problem);
  state.round = round;
  state.nets = record.nets.data();
  state.gates = record.gates.data();
  std::vector<Arrival> expected(record.tasks.size(), kNoArrival);
  std::atomic<int64_t> searches = 0;
  std::vector<Worker> workers(omp_get_max_threads());
  shareOut(std::ssize(record.tasks), 1, [&](int thread, int32_t i) {
    const Task& task = record.tasks[i];
    if (task.outcome == Outcome::kIdle) return;
    Window window;
    workers[thread].memory.resize(inQuads(task.cells) + task.words);
    frameWindow(SerialTeam{}, state, task, workers[thread].memory.data(), window);
    window.cells = record.cells.data() + record.offsets[i];
    expected[i] = workers[thread].reference.expectedOf(window, state.strategy.search);
    ++searches;
  });
  for (size_t i = 0; i < record.tasks.size(); ++i) {
    const Task& task = record.tasks[i];
    if (task.best == expected[i]) continue;
    throw VerifyError("round " + std::to_string(round.number) + ", net number " +
                      std::to_string(indexOf(task.net)) + ": " +
                      differenceOf(task.best, expected[i], state.strategy.search));
  }
  return searches;
}

}  // namespace mikami
