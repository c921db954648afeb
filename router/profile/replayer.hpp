#pragma once

#include <bit>
#include <memory>
#include <string>
#include <vector>

#include "router/profile/search_batch.hpp"
#include "router/search/watch.hpp"

namespace mikami {

/// Counts values in the bins 0, 1, 2-3, 4-7 and so on.
struct Histogram {
  std::vector<int64_t> bins;

  void add(uint64_t value) { addToBin(std::bit_width(value), 1); }
  void addToBin(size_t bin, int64_t count) {
    if (bin >= bins.size()) bins.resize(bin + 1);
    bins[bin] += count;
  }
};

enum class PassKind : uint8_t {
  kCounting,  ///< With counters, and with trace-back.
  kWarmUp,    ///< The code that is timed, with trace-back.
  kTimed,     ///< Loads and searches each window, and no more.
};

/// One run over a batch.
struct Pass {
  std::vector<Answer> answers;
  double seconds = 0;
  SearchCounts counts;
  Histogram lineLengths;  ///< Only from a counting pass of serial Mikami.
};

struct Card {
  std::string name;
  double bytesPerSecond = 0;  ///< The peak of its memory.
};

/// Repeats the searches of a batch, which must outlive it.
class Replayer {
 public:
  virtual ~Replayer() = default;
  virtual Pass run(const Strategy& strategy, PassKind kind) = 0;
};

enum class HostRouter : uint8_t {
  kSerial,   ///< Lee or Mikami. Timed passes run on one thread, and Lee traces no paths.
  kBackEnd,  ///< What the CPU back end runs, on all threads.
  kProbes,   ///< The GPU's line probes with a team of one, for their counts.
};

std::unique_ptr<Replayer> makeHostReplayer(const SearchBatch& batch, HostRouter router);

}  // namespace mikami
