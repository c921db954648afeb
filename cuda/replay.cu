#include "cuda/replay.hpp"
#include "cuda/search_kernel.cuh"

namespace mikami {
namespace {

constexpr int kLoadThreads = 256;

__global__ void loadRecordedKernel(const __grid_constant__ Replay replay, Cell* padded) {
  __shared__ alignas(Window) std::byte room[sizeof(Window)];
  const auto i = static_cast<int>(blockIdx.x);
  replay.load(BlockTeam{}, i, reinterpret_cast<Window&>(room),
              padded + replay.searches[i].firstPadded);
}

/// Searches a recorded window, which is loaded as in a routing. With counters, it is a kernel of
/// its own.
template <bool Counts>
struct ReplayJob {
  using Watch = std::conditional_t<Counts, CountingWatch, Unwatched>;

  Replay replay;
  Strategy strategy;
  Cell* padded;
  SearchCounts* totals;

  __device__ int64_t words(int i) const { return replay.searches[i].words; }

  __device__ void run(const Workplace& place, int i) const {
    replay.frame(place.team, i, place.window, padded + replay.searches[i].firstPadded);
    place.takeOver();
    Watch watch;
    if (strategy.search == SearchKind::kMikami) {
      place.probe<SearchKind::kMikami>(strategy, watch);
    } else {
      place.probe<SearchKind::kCheapest>(strategy, watch);
    }
    place.team.sync();
    if (place.team.leads()) replay.answer(i, place.window, strategy.search);
    if constexpr (Counts) {
      // Cells are read in looking for the ends, at each visit of a probe, and at each via.
      const int scanned = place.team.leads() ? place.window.cellCount() : 0;
      const uint64_t cells = scanned + watch.counts.cells + watch.counts.atomics;
      watch.counts.globalWords = place.isInSharedMemory() ? cells : watch.counts.words;
      watch.counts.addAtomicallyTo(*totals);
    }
  }

  __device__ void help(const Crew& crew) const {
    Watch watch;
    helpToProbe(crew, strategy, watch);
    if constexpr (Counts) {
      watch.counts.globalWords = watch.counts.words;
      watch.counts.addAtomicallyTo(*totals);
    }
  }
};

class Event {
 public:
  Event() { checked(cudaEventCreate(&event_), "create an event"); }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  ~Event() { cudaEventDestroy(event_); }

  void record() { checked(cudaEventRecord(event_, cudaStreamLegacy), "record an event"); }
  double secondsSince(const Event& start) {
    float milliseconds = 0;
    checked(cudaEventSynchronize(event_), "run the searches");
    checked(cudaEventElapsedTime(&milliseconds, start.event_, event_), "time the searches");
    return milliseconds / 1e3;
  }

 private:
  cudaEvent_t event_ = nullptr;
};

class CudaReplayer final : public Replayer {
 public:
  CudaReplayer(Backend& backend, const SearchBatch& batch)
      : backend_(backend),
        batch_(batch),
        tables_(backend, batch.grid.tables()),
        layers_(backend, batch.grid.layersOver(tables_.data())),
        cells_(backend, batch.cells) {}

  Pass run(const Strategy& asked, PassKind kind) override {
    const SearchBatch::Arrangement arranged = batch_.arrangedFor(asked.memory);
    const Buffer<RecordedSearch> searches(backend_, arranged.searches);
    const Buffer<Gate> gates(backend_, arranged.gates);
    const Buffer<Answer> answers(backend_, batch_.size());
    const Buffer<SearchCounts> counts(backend_, 1);
    const Replay replay{{layers_.data(), batch_.grid.view().layerCount},
                        arranged.layout,
                        searches.data(),
                        cells_.data(),
                        gates.data(),
                        answers.data(),
                        kind != PassKind::kTimed};
    const int64_t mostWords = arranged.searches.front().words;
    int64_t allWords = 0;
    for (const RecordedSearch& search : arranged.searches) allWords += search.words;
    const Strategy strategy = launcher_.fitted(
        asked, {batch_.size(), mostWords, allWords / batch_.size(), arranged.layout.isPlain});
    Cell* padded = padded_.reserve(arranged.paddedCells);
    loadRecordedKernel<<<batch_.size(), kLoadThreads>>>(replay, padded);
    checked(cudaGetLastError(), "load the windows");
    Event start;
    Event stop;
    start.record();
    if (kind == PassKind::kCounting) {
      launcher_.launch(ReplayJob<true>{replay, strategy, padded, counts.data()}, strategy,
                       batch_.size(), mostWords);
    } else {
      launcher_.launch(ReplayJob<false>{replay, strategy, padded, nullptr}, strategy, batch_.size(),
                       mostWords);
    }
    stop.record();
    const double seconds = stop.secondsSince(start);
    return {answers.download(batch_.size()), seconds, counts.read(0), {}};
  }

 private:
  Backend& backend_;
  const SearchBatch& batch_;
  Buffer<int32_t> tables_;
  Buffer<GridLayer> layers_;
  Buffer<Cell> cells_;
  Buffer<Cell> padded_{backend_};
  SearchLauncher launcher_{backend_, cudaStreamLegacy};
};

}  // namespace

std::unique_ptr<Replayer> makeCudaReplayer(Backend& backend, const SearchBatch& batch) {
  return std::make_unique<CudaReplayer>(backend, batch);
}

Card describeCudaDevice() {
  cudaDeviceProp device{};
  int kilohertz = 0;
  checked(cudaGetDeviceProperties(&device, 0), "find a GPU");
  checked(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrMemoryClockRate, 0),
          "read the memory clock");
  constexpr double kTransfersPerCycle = 2;
  return {device.name, kTransfersPerCycle * kilohertz * 1e3 * device.memoryBusWidth / CHAR_BIT};
}

}  // namespace mikami
