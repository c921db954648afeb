#pragma once

#include "io/lef/library.hpp"

namespace mikami {

/// A via that is given by `VIARULE` parameters, which LEF and DEF spell alike.
class ViaParameters {
 public:
  /// Takes the parameter ahead with its values. False if the word ahead is not one.
  bool read(Tokenizer& tokens, const Library& library);
  /// Adds the via's shapes, if any parameter was read.
  void appendShapes(const Tokenizer& tokens, const Library& library,
                    std::vector<LayerBox>& shapes) const;

 private:
  struct Metal {
    LayerId layer = LayerId::kNone;
    Point enclosure;
    Point offset;
  };

  bool isUsed_ = false;
  bool hasLayers_ = false;
  Metal bottom_;
  Metal top_;
  LayerId cutLayer_ = LayerId::kNone;
  Point cutSize_;
  Point cutSpacing_;
  Point origin_;
  int32_t rows_ = 1;
  int32_t columns_ = 1;
  std::string_view pattern_;
};

}  // namespace mikami
