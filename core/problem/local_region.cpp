#include "problem/local_region.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "numeric/input_error.hpp"
#include "problem/box_region.hpp"
#include "problem/stated_number.hpp"

namespace polycert {
namespace {

/// Each place of a patch has a box of its own, at 32 bytes a value.
constexpr double most_patch_values = 0x1p24;

/// Builds a box from enclosures of its ends, clipped to the picture's range.
class BoxBuilder {
 public:
  explicit BoxBuilder(const LocalInput& input) : outer_(input.values.size()), inner_(input.values.size()) {
    if (!input.picture) return;
    floor_ = stated(input.picture->range.lower);
    ceiling_ = stated(input.picture->range.upper);
  }

  void set(std::size_t i, Interval lower, Interval upper) {
    outer_[i] = {std::max(lower.lower, floor_.lower), std::min(upper.upper, ceiling_.upper)};
    inner_[i] = {std::max(lower.upper, floor_.upper), std::min(upper.lower, ceiling_.lower)};
  }
  void set_free(std::size_t i) { set(i, floor_, ceiling_); }

  [[nodiscard]] RegionPtr build() const { return std::make_shared<BoxRegion>(outer_, inner_); }

 private:
  Interval floor_ = Interval::point(-infinity);
  Interval ceiling_ = Interval::point(infinity);
  Box outer_;
  Box inner_;
};

Interval masked_eps(const LocalInput& input, const LinfNoise& noise, Index i) {
  if (noise.mask.empty()) return stated(noise.eps);
  const bool per_pixel = input.picture && noise.mask.size() != input.values.size();
  const double weight = noise.mask[per_pixel ? input.picture->pixel_of(i) : i];
  return weight == 255 ? stated(noise.eps) : stated(noise.eps) * (stated(weight) / Interval::point(255));
}

BoxBuilder linf_box(const LocalInput& input, const LinfNoise& noise) {
  BoxBuilder box(input);
  for (Index i = 0; i < input.values.size(); ++i) {
    const Interval value = stated(input.values[i]);
    const Interval eps = masked_eps(input, noise, i);
    box.set(i, value - eps, value + eps);
  }
  return box;
}

std::vector<RegionPtr> noise_regions(const LocalInput& input, const LinfNoise& noise) {
  return {linf_box(input, noise).build()};
}

std::vector<RegionPtr> noise_regions(const LocalInput& input, const BoxNoise& noise) {
  BoxBuilder box(input);
  for (std::size_t i = 0; i < noise.lower.size(); ++i) box.set(i, stated(noise.lower[i]), stated(noise.upper[i]));
  return {box.build()};
}

std::vector<RegionPtr> noise_regions(const LocalInput& input, const PatchNoise& noise) {
  const Picture picture = input.picture.value_or(Picture{});
  const BoxBuilder untouched = linf_box(input, {});
  const auto patch_at = [&](PatchNoise::Place place) {
    BoxBuilder box = untouched;
    for (Index y = place.y; y < place.y + noise.height; ++y) {
      for (Index x = place.x; x < place.x + noise.width; ++x) {
        for (Index c = 0; c < picture.channels; ++c) box.set_free(picture.index((y * picture.width) + x, c));
      }
    }
    return box.build();
  };
  if (noise.at) return {patch_at(*noise.at)};

  const Index columns = picture.width - noise.width + 1;
  const Index places = columns * (picture.height - noise.height + 1);
  if (places * static_cast<double>(input.values.size()) > most_patch_values) {
    throw InputError(std::format("a patch at each of {} places of {} values needs too much memory; give it one place",
                                 places, input.values.size()));
  }
  std::vector<RegionPtr> regions;
  regions.reserve(places);
  for (Index place = 0; place < places; ++place) regions.push_back(patch_at({place % columns, place / columns}));
  return regions;
}

std::vector<RegionPtr> noise_regions(const LocalInput&, const auto&) { throw InputError("unsupported kind of noise"); }

}  // namespace

std::vector<RegionPtr> make_regions(const LocalInput& input, const RegionSpec& spec) {
  validate(input, spec);
  if (spec.has_ranges()) throw InputError("unsupported lighting or geometry");
  return std::visit([&](const auto& noise) { return noise_regions(input, noise); }, spec.noise);
}

Query local_query(const LocalInput& input, const RegionSpec& spec, const std::shared_ptr<const UnsafeSet>& unsafe,
                  bool on_scores) {
  Query query{.cases = {}, .on_scores = on_scores};
  for (RegionPtr& region : make_regions(input, spec)) query.cases.push_back({std::move(region), unsafe});
  query.reference.assign(input.values.begin(), input.values.end());
  return query;
}

}  // namespace polycert
