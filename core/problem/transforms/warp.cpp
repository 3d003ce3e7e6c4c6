#include "problem/transforms/warp.hpp"

#include "numeric/pool.hpp"
#include "problem/transforms/source_map.hpp"

namespace polycert {

Warp::Warp(const Picture& picture, const Settings& settings)
    : picture_(picture), canvas_(picture), blends_(picture.pixels()) {
  spend(Ticks{picture.pixels()} * (20 + (12 * picture.channels)));
  const SourceMap map(picture, settings);
  canvas_.for_each_pixel([&](Index pixel, int x, int y) { blends_[pixel] = canvas_.blend(map.source(x, y)); });
}

std::vector<double> Warp::apply(std::span<const double> values) const {
  std::vector<double> result(values.size());
  for (Index channel = 0; channel < picture_.channels; ++channel) {
    const Surface surface =
        canvas_.surface(outside_value(picture_), [&](Index pixel) { return values[picture_.index(pixel, channel)]; });
    for (Index pixel = 0; pixel < blends_.size(); ++pixel) {
      result[picture_.index(pixel, channel)] = canvas_.read(surface, blends_[pixel]);
    }
  }
  return result;
}

std::vector<double> Warp::pull_back(std::span<const double> gradient) const {
  std::vector<double> result(gradient.size());
  for (Index channel = 0; channel < picture_.channels; ++channel) {
    Surface sums = canvas_.surface(0, [](Index /*pixel*/) { return 0; });
    for (Index pixel = 0; pixel < blends_.size(); ++pixel) {
      const auto nodes = canvas_.nodes(blends_[pixel]);
      const double slope = gradient[picture_.index(pixel, channel)];
      for (std::size_t k = 0; k < nodes.size(); ++k) sums[nodes[k]] += blends_[pixel].weights[k] * slope;
    }
    canvas_.for_each_pixel(
        [&](Index pixel, int x, int y) { result[picture_.index(pixel, channel)] = sums[canvas_.node(x, y)]; });
  }
  return result;
}

}  // namespace polycert
