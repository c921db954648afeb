#pragma once

#include "io/def/def_sections.hpp"

namespace mikami::def {

/// One entry of `NETS` or `SPECIALNETS`, before it is joined with the others.
struct NetEntry {
  std::string_view name;
  TextRange text;
  WireRuleId rule = WireRuleId::kNone;
  std::vector<PinRef> pins;
  std::vector<PinRef> wildcardPins;  ///< Only of a special net, where they yield to listed ones.
  Wiring wiring;
  Wiring fixedWiring;  ///< `FIXED` and `COVER`, only of a regular net.
  std::vector<TextRange> routedClauses;
};

/// Reads entries, on any number of threads.
class NetEntryReader {
 public:
  explicit NetEntryReader(const Context& context);

  [[nodiscard]] NetEntry read(size_t offset, bool isSpecial) const;

 private:
  void readConnection(Tokenizer& tokens, bool isSpecial, NetEntry& entry) const;
  void expandWildcard(const Tokenizer& tokens, std::string_view prefix, std::string_view pinName,
                      std::vector<PinRef>& pins) const;

  const Context& context_;
  IdVector<MacroId, NameTable> pinNames_;
};

}  // namespace mikami::def
