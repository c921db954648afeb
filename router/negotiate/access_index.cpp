#include "router/negotiate/access_index.hpp"

#include <numeric>

namespace mikami {

AccessIndex indexAccessPoints(const Problem& problem, const Tiling& tiling) {
  const std::vector<AccessPoint>& points = problem.access.points;
  AccessIndex index;
  index.reach.assign(problem.rules.size(), -1);
  index.firstEntry.assign(problem.rules.size() * tiling.count() + 1, 0);
  std::vector<Box> boxes(points.size());
  std::vector<int32_t> bins(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    Box box = boxOf(points[i].cell);
    LayerId lowest = problem.grid.layers()[points[i].layer].layer;
    forEachAccessFigure(points[i], problem.grid.layers().data(), problem.vias.data(),
                        [&](const Figure& figure) {
                          box = hull(box, figure.box);
                          lowest = std::min(lowest, figure.layer);
                        });
    boxes[i] = box;
    bins[i] = tiling.bin(lowest, tiling.span(boxOf(box.centre())).tile(0));
    ++index.firstEntry[bins[i]];
    Coord& reach = index.reach[indexOf(lowest)];
    reach = std::max(reach, box.length() / 2 + 1);
  }
  std::inclusive_scan(index.firstEntry.begin(), index.firstEntry.end(), index.firstEntry.begin());
  index.entries.resize(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    index.entries[--index.firstEntry[bins[i]]] = {boxes[i], static_cast<int32_t>(i), points[i].net};
  }
  return index;
}

}  // namespace mikami
