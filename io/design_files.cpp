#include "io/design_files.hpp"

#include <future>

#include "io/def/base_wires.hpp"
#include "io/def/def_reader.hpp"
#include "io/def/def_writer.hpp"
#include "io/guide/guide_reader.hpp"
#include "io/lef/generated_vias.hpp"
#include "io/lef/lef_reader.hpp"
#include "io/text/files.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

NamedText load(const std::filesystem::path& path) { return {path.string(), readFile(path)}; }

}  // namespace

LoadedDesign readDesign(const DesignPaths& paths) {
  std::future<NamedText> def = std::async(std::launch::async, load, paths.def);
  std::future<NamedText> guide = std::async(
      std::launch::async, [&] { return paths.guide.empty() ? NamedText{} : load(paths.guide); });
  std::future<NamedText> base;
  if (!paths.base.empty()) base = std::async(std::launch::async, load, paths.base);
  std::vector<NamedText> lefs;
  lefs.reserve(paths.lefs.size());
  for (const std::filesystem::path& path : paths.lefs) lefs.push_back(load(path));
  NamedText defText = def.get();
  if (base.valid()) return parseDesignWithBase(lefs, defText, base.get(), guide.get());
  return parseDesign(lefs, std::move(defText), guide.get());
}

LoadedDesign parseDesignWithBase(const std::vector<NamedText>& lefs, const NamedText& def,
                                 const NamedText& base, const NamedText& guide) {
  std::string text = withBaseWires({def.name, def.text}, {base.name, base.text});
  try {
    LoadedDesign loaded =
        parseDesign(lefs, {def.name + " with the wires of " + base.name, std::move(text)}, guide);
    loaded.defWithoutBase = def.text;
    return loaded;
  } catch (const InputError&) {
    // If one of the two is at fault by itself, its own lines say where.
    parseDesign(lefs, def, guide);
    parseDesign(lefs, base);
    throw;
  }
}

LoadedDesign parseDesign(const std::vector<NamedText>& lefs, NamedText def,
                         const NamedText& guide) {
  if (lefs.empty()) throw InputError("no LEF file is given");
  std::vector<TextFile> lefFiles;
  lefFiles.reserve(lefs.size());
  for (const NamedText& lef : lefs) lefFiles.push_back({lef.name, lef.text});
  const TextFile defFile{def.name, def.text};

  // The DEF's units decide those of the model, so its outline comes before the LEFs.
  Library library;
  const DefOutline outline = outlineDef(defFile, library.warnings);
  readLefs(lefFiles, outline.unitsPerMicron, library);
  if (std::ranges::count(library.tech.layers, false, &Layer::isCut) == 0) {
    throw InputError(lefs.front().name + ": no LEF defines a routing layer");
  }

  LoadedDesign loaded;
  const NameTable netNames = readDef(defFile, outline, library, loaded.design, loaded.source);
  if (!guide.name.empty()) readGuides({guide.name, guide.text}, netNames, library, loaded.design);
  addGeneratedVias(library, loaded.design.defUnit);
  loaded.design.tech = std::move(library.tech);
  loaded.electrical = std::move(library.electrical);
  loaded.source.text = std::move(def.text);
  loaded.warnings = library.warnings.messages();
  return loaded;
}

std::string routedDefText(const LoadedDesign& loaded, const Routing& routing) {
  return withEdits(loaded.source.text, routingEdits(loaded.design, loaded.source, routing));
}

}  // namespace mikami
