#include "io/def/def_reader.hpp"

#include "io/def/def_sections.hpp"

namespace mikami {

NameTable readDef(const TextFile& file, const DefOutline& outline, Library& library, Design& design,
                  DefSource& source) {
  design.name = outline.designName;
  design.defUnit = library.tech.unitsPerMicron / outline.unitsPerMicron;
  source.viaCount = outline.viaCount;
  source.viaEntries = outline.viaEntries;
  source.newViasAt = outline.newViasAt;

  def::Context context{file, outline, library, design};
  def::readDieArea(context);
  def::readTracks(context);
  def::readVias(context);
  def::readWireRules(context);
  def::readBlockagesAndFills(context);
  def::readComponents(context);
  def::readIoPins(context);
  return def::readNets(context, source);
}

}  // namespace mikami
