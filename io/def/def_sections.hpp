#pragma once

#include "io/def/def_outline.hpp"
#include "io/lef/library.hpp"
#include "router/model/design.hpp"

namespace mikami::def {

/// Enough entries to repay handing them to a thread.
inline constexpr size_t kEntriesPerTask = 512;

/// What `PINS` says of an IO pin beside its shapes.
struct IoPinEntry {
  std::string_view name;
  std::string_view netName;
  bool isSpecial = false;
  bool isUnplaced = false;  ///< It has shapes, and no place for them.
};

/// What the readers of the sections share. The technology is the library's until they are done.
struct Context {
  const TextFile& file;
  const DefOutline& outline;
  Library& library;
  Design& design;
  NameTable instanceNames{};
  NameTable ioPinNames{};
  std::vector<IoPinEntry> ioPinEntries{};

  [[nodiscard]] Tokenizer tokensAt(size_t offset) const {
    return Tokenizer(file, design.defUnit, offset);
  }
  /// The words of an entry, after its dash.
  [[nodiscard]] Tokenizer entryAt(size_t offset) const { return tokensAt(offset + 1); }
};

// In the order in which they must be called.
void readDieArea(Context& context);
void readTracks(Context& context);
void readVias(Context& context);
void readWireRules(Context& context);
void readBlockagesAndFills(Context& context);
void readComponents(Context& context);
void readIoPins(Context& context);
/// Both `NETS` and `SPECIALNETS`. Returns the nets' names.
NameTable readNets(Context& context, DefSource& source);

}  // namespace mikami::def
