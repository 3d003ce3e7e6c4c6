#include "problem/transforms/warp_bounds.hpp"

#include <algorithm>
#include <vector>

#include "problem/transforms/footprint.hpp"
#include "problem/transforms/lighting.hpp"

namespace polycert {
namespace {

/// The floors of one channel, or of its negation, with each entry of their rows as a picture of its own.
struct Layers {
  Index channel = 0;
  bool negated = false;
  double overall_least = 0;
  Surface least;
  Surface constant{};  ///< Only if lighting varies, as are the slopes.
  std::vector<Surface> slopes{};
};

Layers layers_of(const Planes& lit, const Picture& picture, std::size_t geometric, Index channel, bool negated) {
  const Canvas canvas(picture);
  const Interval beyond = stated(outside_value(picture));
  const double outside = negated ? -beyond.upper : beyond.lower;
  const auto surface = [&](std::size_t lane, double border) {
    return canvas.surface(border, [&](Index pixel) { return lit.floor(picture.index(pixel, channel), negated)[lane]; });
  };
  Layers layers{.channel = channel, .negated = negated, .least = surface(Planes::least, outside)};
  layers.overall_least = std::ranges::min(layers.least);
  if (lit.parameters() > geometric) layers.constant = surface(Planes::constant, outside);
  for (std::size_t p = geometric; p < lit.parameters(); ++p)
    layers.slopes.push_back(surface(Planes::first_slope + p, 0));
  return layers;
}

/// Interpolation has weights that are not negative, so the warped floors are beneath the warped picture.
/// A lighting slope then depends on the geometry; its middle is kept, and the rest charged to the constant.
void warp_floor(Footprint& footprint, const Layers& layers, std::span<double> floor) {
  std::ranges::fill(floor, 0);
  if (footprint.is_vast()) {
    floor[Planes::least] = floor[Planes::constant] = layers.overall_least;
    return;
  }
  floor[Planes::least] = footprint.read(layers.least).lower;
  if (!layers.slopes.empty()) footprint.read(layers.constant);
  footprint.fit(floor);
  std::size_t lane = Planes::first_slope + footprint.parameters();
  for (const Surface& slopes : layers.slopes) {
    const Interval slope = footprint.read(slopes);
    floor[lane++] = slope.middle();
    floor[Planes::constant] = add_down(floor[Planes::constant], -slope.reach_from(slope.middle()));
  }
}

}  // namespace

Planes transformed_planes(const Box& box, const Picture& picture, const Ranges& ranges) {
  Planes planes = lighting_planes(box, picture, ranges);
  if (!is_used(ranges, true)) return planes;

  Footprint footprint(picture, ranges);
  std::vector<Layers> all_layers;
  for (Index channel = 0; channel < picture.channels; ++channel) {
    for (const bool negated : {false, true}) {
      all_layers.push_back(layers_of(planes, picture, footprint.parameters(), channel, negated));
    }
  }
  Canvas(picture).for_each_pixel([&](Index pixel, int x, int y) {
    footprint.move_to(x, y);
    for (const Layers& layers : all_layers) {
      warp_floor(footprint, layers, planes.floor(picture.index(pixel, layers.channel), layers.negated));
    }
  });
  planes.finish();
  return planes;
}

}  // namespace polycert
