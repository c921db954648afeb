#include "router/eco/site/site.hpp"

namespace mikami {
namespace {

void sortLargestFirst(std::vector<Site>& sites) {
  std::ranges::stable_sort(sites, std::greater{}, [](const Site& site) { return site.box.area(); });
}

void absorb(Site& other, Site& site) {
  site.box = hull(site.box, other.box);
  std::ranges::move(other.links, std::back_inserter(site.links));
}

std::vector<Site> merged(std::vector<Site> sites, const Box& all) {
  sortLargestFirst(sites);
  TileIndex index(Tiling::of(all, 1, std::ssize(sites)));
  std::vector<Site> fewer;
  for (Site& site : sites) {
    const std::vector<int32_t> near = index.near({site.box}, fewer.size());
    const auto host = std::ranges::find_if(near, [&](int32_t i) {
      return hull(fewer[i].box, site.box).area() <= fewer[i].box.area() + site.box.area();
    });
    const int32_t number = host == near.end() ? static_cast<int32_t>(fewer.size()) : *host;
    if (host == near.end()) fewer.push_back({site.box, {}});
    absorb(site, fewer[number]);
    index.add(number, fewer[number].box);
  }
  return fewer;
}

}  // namespace

std::vector<Site> gatherSites(std::vector<Link> links) {
  std::vector<Site> sites;
  Box all = emptyBox();
  for (Link& link : links) {
    all = hull(all, link.box);
    sites.push_back({link.box, {}});
    sites.back().links.push_back(std::move(link));
  }
  for (size_t before = SIZE_MAX; sites.size() > 1 && sites.size() < before;) {
    before = sites.size();
    sites = merged(std::move(sites), all);
  }
  sortLargestFirst(sites);
  double area = 0;
  for (const Site& site : sites) area += static_cast<double>(site.box.area());
  if (sites.size() > 1 && area >= static_cast<double>(all.area())) {
    for (Site& other : std::span(sites).subspan(1)) absorb(other, sites.front());
    sites.resize(1);
  }
  return sites;
}

}  // namespace mikami
