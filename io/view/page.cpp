#include "io/view/page.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <new>

#include "io/view/scene_json.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami::view {
namespace {

/// One number of every item. Like numbers lie together, which is what makes them pack well.
struct Column {
  const char* name;
  bool isRelative;  ///< Stored as the difference from the item before.
  int32_t (*of)(const Item&);
};

constexpr std::array<Column, 6> kColumns{{
    {"x", true, [](const Item& item) { return item.box.xlo; }},
    {"y", true, [](const Item& item) { return item.box.ylo; }},
    {"width", false, [](const Item& item) { return item.box.dx(); }},
    {"height", false, [](const Item& item) { return item.box.dy(); }},
    {"net", true, [](const Item& item) { return indexOf(item.net); }},
    {"cell", true, [](const Item& item) { return indexOf(item.cell); }},
}};

/// As Protocol Buffers do: the sign in the lowest bit, then seven bits to a byte.
void appendVarint(int32_t value, std::string& bytes) {
  uint32_t rest = (static_cast<uint32_t>(value) << 1U) ^ static_cast<uint32_t>(value >> 31);
  for (; rest >= 0x80; rest >>= 7U) bytes += static_cast<char>(rest | 0x80U);
  bytes += static_cast<char>(rest);
}

std::string bytesOf(const Scene& scene, const Column& column) {
  std::string bytes;
  int32_t before = 0;
  for (const Batch& batch : scene.batches) {
    for (const Item& item : batch.items) {
      const int32_t value = column.of(item);
      appendVarint(value - before, bytes);
      if (column.isRelative) before = value;
    }
  }
  return bytes;
}

/// An element that the browser does not run, and `scene.js` reads.
std::string dataBlock(std::string_view name, const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(),
                Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<const Bytef*, 6, 8>>;
  std::string block = fmt::format(R"(<script type="text/plain" id="data-{}">)", name);
  std::copy(Base64(packed.data()), Base64(packed.data() + size), std::back_inserter(block));
  return block + "</script>\n";
}

}  // namespace

std::string pageOf(const Scene& scene) {
  std::array<std::string, 1 + kColumns.size()> blocks;
  shareOut(blocks.size(), 1, [&](int, int32_t i) {
    blocks[i] = i == 0 ? dataBlock("scene", sceneJson(scene))
                       : dataBlock(kColumns[i - 1].name, bytesOf(scene, kColumns[i - 1]));
  });
  return fmt::format("{}{}</body>\n</html>\n", viewerHtml(), fmt::join(blocks, ""));
}

}  // namespace mikami::view
