#include "problem/local_region.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "numeric/input_error.hpp"
#include "numeric/text.hpp"
#include "problem/box_region.hpp"
#include "problem/budget_regions.hpp"
#include "problem/stated_number.hpp"
#include "problem/transforms/transformed_region.hpp"

namespace polycert {
namespace {

/// Each place of a patch keeps a box of its own, and with lighting or geometry its planes too.
void check_patch_memory(const LocalInput& input, const RegionSpec& spec) {
  constexpr double most_megabytes = 400;
  const auto* patch = std::get_if<PatchNoise>(&spec.noise);
  if (patch == nullptr || patch->at || !input.picture) return;
  const Index places = (input.picture->width - patch->width + 1) * (input.picture->height - patch->height + 1);
  const double megabytes = places * static_cast<double>(input.values.size()) * (spec.has_ranges() ? 128 : 32) / 1e6;
  if (megabytes <= most_megabytes) return;
  throw InputError(
      filled_in("a patch at each of {} places would take {} MB, over the limit of {} MB; give it "
                "one place",
                places, std::round(megabytes), most_megabytes));
}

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
  std::vector<RegionPtr> regions;
  regions.reserve(places);
  for (Index place = 0; place < places; ++place) regions.push_back(patch_at({place % columns, place / columns}));
  return regions;
}

std::vector<RegionPtr> noise_regions(const LocalInput& input, const BallNoise& noise) {
  const RegionPtr enclosure = linf_box(input, {.eps = noise.eps}).build();
  return {noise.eps == 0 ? enclosure : std::make_shared<BallRegion>(input, enclosure, noise)};
}

RegionPtr pixel_region(const std::shared_ptr<const LocalInput>& input, PixelNoise noise,
                       std::vector<Index> candidates) {
  const Picture picture = input->picture.value_or(Picture{});
  BoxBuilder box = linf_box(*input, {});
  for (const Index pixel : candidates) {
    for (Index c = 0; c < picture.channels; ++c) box.set_free(picture.index(pixel, c));
  }
  if (candidates.size() <= noise.pixels) return box.build();
  return std::make_shared<PixelRegion>(*input, box.build(), noise, std::move(candidates),
                                       std::bind_front(pixel_region, input, noise));
}

std::vector<RegionPtr> noise_regions(const LocalInput& input, const PixelNoise& noise) {
  if (noise.pixels == 0) return noise_regions(input, LinfNoise{});
  std::vector<Index> all(input.picture.value_or(Picture{}).pixels());
  std::iota(all.begin(), all.end(), 0);
  return {pixel_region(std::make_shared<LocalInput>(input), noise, std::move(all))};
}

}  // namespace

std::vector<RegionPtr> make_regions(const LocalInput& input, const RegionSpec& spec) {
  validate(input, spec);
  check_patch_memory(input, spec);
  std::vector<RegionPtr> regions =
      std::visit([&](const auto& noise) { return noise_regions(input, noise); }, spec.noise);
  if (!spec.has_ranges()) return regions;
  for (RegionPtr& region : regions) {
    const auto scene = std::make_shared<const Scene>(input, spec, region);
    region = std::make_shared<TransformedRegion>(scene, scene->whole);
  }
  return regions;
}

Query local_query(const LocalInput& input, const RegionSpec& spec, const std::shared_ptr<const UnsafeSet>& unsafe,
                  bool on_scores) {
  Query query{.cases = {}, .on_scores = on_scores};
  for (RegionPtr& region : make_regions(input, spec)) query.cases.push_back({std::move(region), unsafe});
  query.reference.assign(input.values.begin(), input.values.end());
  return query;
}

}  // namespace polycert
