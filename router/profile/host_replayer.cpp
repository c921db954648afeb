#include <chrono>

#include "router/model/errors.hpp"
#include "router/parallel/share_out.hpp"
#include "router/profile/replayer.hpp"
#include "router/search/a_star.hpp"
#include "router/search/classic_probes.hpp"
#include "router/search/lee.hpp"
#include "router/search/line_probes.hpp"
#include "router/search/serial_mikami.hpp"

namespace mikami {
namespace {

/// One thread's routers, with what they have counted.
struct alignas(128) Worker {
  Window window;
  std::vector<uint32_t> memory;
  Lee lee;
  SerialMikami mikami;
  AStar aStar;
  CountingWatch watch;
  Histogram lineLengths;

  void searchSerially(SearchKind search, PassKind kind) {
    if (search == SearchKind::kCheapest) {
      window.best = lee.search(window);
      return;
    }
    if (kind == PassKind::kCounting) mikami.onLine = [this](int cells) { lineLengths.add(cells); };
    mikami.run(window);
    if (kind == PassKind::kCounting && (window.best != kNoArrival) != lee.findsOpenPath(window)) {
      throw VerifyError("the Mikami and the Lee router differ on whether there is an open path");
    }
  }

  void search(HostRouter router, const Strategy& strategy, PassKind kind) {
    const bool isClassic = strategy.search == SearchKind::kMikami;
    if (router == HostRouter::kSerial) {
      searchSerially(strategy.search, kind);
    } else if (isClassic && kind == PassKind::kCounting) {
      probeClassic(SerialTeam{}, window, strategy, watch);
    } else if (isClassic) {
      probeClassic(SerialTeam{}, window, strategy);
    } else if (router == HostRouter::kBackEnd) {
      aStar.run(window);
    } else {
      probeCheapest(SerialTeam{}, window, strategy, watch);
    }
  }

  void addCountsTo(Pass& pass) const {
    watch.counts.addAtomicallyTo(pass.counts);
    pass.counts.cells += lee.cellsVisited() + mikami.cellsVisited() + aStar.cellsVisited();
    pass.counts.lines += mikami.linesDrawn();
    pass.counts.levels += mikami.levelsGrown();
    for (size_t bin = 0; bin < lineLengths.bins.size(); ++bin) {
      pass.lineLengths.addToBin(bin, lineLengths.bins[bin]);
    }
  }
};

class HostReplayer final : public Replayer {
 public:
  HostReplayer(const SearchBatch& batch, HostRouter router) : batch_(batch), router_(router) {}

  Pass run(const Strategy& strategy, PassKind kind) override {
    const bool isSerial = router_ == HostRouter::kSerial;
    const bool isLee = isSerial && strategy.search == SearchKind::kCheapest;
    const SearchBatch::Arrangement arranged =
        batch_.arrangedFor(isSerial ? StateMemory::kLinear : strategy.memory);
    Pass pass;
    pass.answers.resize(batch_.size());
    const Replay replay{batch_.grid.view(),
                        arranged.layout,
                        arranged.searches.data(),
                        batch_.cells.data(),
                        arranged.gates.data(),
                        pass.answers.data(),
                        kind != PassKind::kTimed && !isLee};
    // Timed passes keep the memory that the pass before them has touched.
    if (kind == PassKind::kCounting) workers_.clear();
    workers_.resize(omp_get_max_threads());
    const auto start = std::chrono::steady_clock::now();
    const int chunk = isSerial && kind == PassKind::kTimed ? batch_.size() : 1;
    shareOut(batch_.size(), chunk, [&](int thread, int32_t i) {
      Worker& worker = workers_[thread];
      const int64_t words = inQuads(replay.searches[i].paddedCells) + replay.searches[i].words;
      if (std::ssize(worker.memory) < words) worker.memory.resize(words);
      if (isSerial) {
        // Like a GPU, it is given a loaded window. No search writes a cell.
        replay.frame(SerialTeam{}, i, worker.window, worker.memory.data());
        worker.window.cells = const_cast<Cell*>(replay.cells + replay.searches[i].firstCell);
      } else {
        replay.load(SerialTeam{}, i, worker.window, worker.memory.data());
      }
      worker.mikami.onLine = nullptr;
      worker.search(router_, strategy, kind);
      replay.answer(i, worker.window, strategy.search);
    });
    pass.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (kind != PassKind::kCounting) return pass;
    for (const Worker& worker : workers_) worker.addCountsTo(pass);
    return pass;
  }

 private:
  const SearchBatch& batch_;
  HostRouter router_;
  std::vector<Worker> workers_;
};

}  // namespace

std::unique_ptr<Replayer> makeHostReplayer(const SearchBatch& batch, HostRouter router) {
  return std::make_unique<HostReplayer>(batch, router);
}

}  // namespace mikami
