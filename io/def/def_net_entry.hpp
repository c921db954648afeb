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
  /// `( owner pinName )`.
  struct Connection {
    std::string_view owner;
    std::string_view pinName;
    InstanceId instance = InstanceId::kNone;
  };

  void readConnections(Tokenizer& tokens, bool isSpecial, NetEntry& entry) const;
  void connect(const Tokenizer& tokens, const Connection& connection, bool isSpecial,
               NetEntry& entry) const;
  void expandWildcard(const Tokenizer& tokens, std::string_view prefix, std::string_view pinName,
                      std::vector<PinRef>& pins) const;

  const Context& context_;
  IdVector<MacroId, NameTable> pinNames_;
  IdVector<InstanceId, MacroId> macros_;  ///< Packed, they stay in the cache.
};

}  // namespace mikami::def
