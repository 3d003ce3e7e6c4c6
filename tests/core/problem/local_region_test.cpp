#include "problem/local_region.hpp"

#include <doctest/doctest.h>

#include <limits>

#include "numeric/input_error.hpp"
#include "problem/region_cases.hpp"

using namespace polycert;
using namespace polycert::test;

namespace {

LocalInput grey() { return {{0, 1, 0.2, 0.5, 77 / 255.0, 0}, Picture{.width = 3, .height = 2}}; }
LocalInput features() { return {{-3, 0.1, 250}}; }

void check_refused(const LocalInput& input, const RegionSpec& spec, const char* cause) {
  CHECK_THROWS_WITH_AS(make_regions(input, spec), doctest::Contains(cause), InputError);
}

}  // namespace

TEST_CASE("an L-infinity region encloses the stated decimals, and its witnesses lie inside them") {
  const RegionPtr region = region_of(grey(), {LinfNoise{0.1}});
  const Point lowest = region->nearest(std::vector<double>(6, -1));
  const Point highest = region->nearest(std::vector<double>(6, 2));
  for (const auto& [i, value] : {std::pair{2, 0.2L}, {3, 0.5L}, {4, 77 / 255.0L}}) {
    CHECK(region->box()[i].lower <= value - 0.1L);
    CHECK(region->box()[i].upper >= value + 0.1L);
    CHECK(region->box()[i].width() < 0.2 + 1e-15);
    CHECK(lowest.input[i] >= value - 0.1L);
    CHECK(highest.input[i] <= value + 0.1L);
  }
}

TEST_CASE("a picture is clipped exactly at its range, and other inputs are not clipped") {
  const Box box = region_of(grey(), {LinfNoise{0.3}})->box();
  CHECK(box[0].lower == 0);
  CHECK(box[1].upper == 1);
  CHECK(region_of(features(), {LinfNoise{1}})->box()[0] == Interval{-4, -2});
}

TEST_CASE("a mask scales the noise per pixel or per value, in either layout") {
  for (const bool channels_last : {false, true}) {
    const Picture picture{.width = 2, .height = 1, .channels = 3, .channels_last = channels_last};
    const LocalInput input{std::vector<double>(6, 0.5), picture};
    const Box by_pixel = region_of(input, {LinfNoise{0.25, {0, 255}}})->box();
    for (Index channel = 0; channel < 3; ++channel) {
      CHECK(by_pixel[picture.index(0, channel)] == Interval::point(0.5));
      CHECK(by_pixel[picture.index(1, channel)] == Interval{0.25, 0.75});
    }
    CHECK(region_of(input, {LinfNoise{0.25, {0, 0, 51, 0, 0, 0}}})->box()[2].upper == doctest::Approx(0.55));
  }
}

TEST_CASE("a patch at every place is one region per place, row by row") {
  const auto regions = make_regions(grey(), {PatchNoise{2, 1}});
  REQUIRE(regions.size() == 4);
  const Box& last_row_left = regions[2]->box();
  for (Index i = 0; i < 6; ++i) CHECK((last_row_left[i] == Interval{0, 1}) == (i == 3 || i == 4));
  CHECK(last_row_left == region_of(grey(), {PatchNoise{2, 1, PatchNoise::Place{0, 1}}})->box());
}

TEST_CASE("a bad region is refused with its cause") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  check_refused(grey(), {LinfNoise{-0.1}}, "cannot be negative");
  check_refused(grey(), {BallNoise{Norm::l2, nan}}, "not a finite");
  check_refused(grey(), {LinfNoise{0.1, {1, 2}}}, "the mask has 2 entries");
  check_refused(features(), {LinfNoise{0.1, {1, 2, 256}}}, "mask entry 2");
  check_refused(grey(), with_range(Knob::rotate, {5, -5}), "rotate range, 5 to -5, is reversed");
  check_refused(grey(), with_range(Knob::rotate, {nan, 5}), "must lie within");
  check_refused(grey(), with_range(Knob::scale, {0, 1}), "at least 0.001");
  check_refused(grey(), with_range(Knob::contrast, {-0.1, 0.1}), "not negative");
  check_refused(features(), with_range(Knob::rotate, {0, 5}), "needs a picture");
  check_refused(features(), {PixelNoise{1}}, "needs a picture");
  check_refused(grey(), {PatchNoise{4, 1}}, "larger than the picture");
  check_refused(grey(), {PatchNoise{2, 2, PatchNoise::Place{2, 0}}}, "reaches outside");
  check_refused({std::vector(10'000, 0.0), Picture{.width = 100, .height = 100}}, {PatchNoise{2, 2}}, "over the limit");
  check_refused(features(), {BoxNoise{{0, 2, 0}, {1, 1, 1}}}, "input 1, 2 to 1, is reversed");
  check_refused(features(), {BoxNoise{{0, 0, 0}, {1, 1, infinity}}}, "unbounded");
  check_refused(features(), {BoxNoise{{0}, {1}}}, "the input has 3 values");
  check_refused({{0, 255}, Picture{.width = 2, .height = 1}}, {}, "input value 1 is 255, outside");
  check_refused({{0, 1}, Picture{.width = 2, .height = 2}}, {}, "but the input has 2");
}

TEST_CASE("a region reads as words, in the order that it is applied") {
  CHECK(describe_region(features(), {}) == "the input as it is");
  const RegionSpec spec = with_range(Knob::rotate, {-45, 65}, with_range(Knob::brightness, {0.1, 0.1}));
  CHECK(describe_region(grey(), {LinfNoise{2 / 255.0}, spec.ranges}) ==
        "the picture with each value moved by up to 2/255, then brightened by 0.1, then rotated by -45° to 65°");
}

TEST_CASE("ranges grow about their neutral values, and keep their noise") {
  const RegionSpec spec = with_range(Knob::scale, {0.75, 1.5}, with_range(Knob::rotate, {10, 20}, {LinfNoise{0.25}}));
  const RegionSpec doubled = with_size(grey(), spec, 2);
  CHECK(doubled.ranges[Knob::scale] == Interval{0.5, 2});
  CHECK(doubled.ranges[Knob::rotate] == Interval{10, 30});
  CHECK(std::get<LinfNoise>(doubled.noise).eps == 0.25);
}

TEST_CASE("every size up to the largest is a valid region that contains the smaller ones") {
  for (const RegionSpec& spec :
       {RegionSpec{LinfNoise{0.1, {0, 1, 2, 3, 4, 255}}}, RegionSpec{BallNoise{Norm::l1, 0}}, RegionSpec{PixelNoise{1}},
        RegionSpec{PatchNoise{1, 2, PatchNoise::Place{2, 0}}},
        RegionSpec{BoxNoise{std::vector(6, 0.25), std::vector(6, 0.75)}}, with_range(Knob::contrast, {0.5, 1.1})}) {
    const Sizes sizes = sizes_of(grey(), spec);
    Box smaller = region_of(grey(), with_size(grey(), spec, 0))->box();
    for (const double size : {1.0, 2.0, sizes.largest}) {
      const Box box = region_of(grey(), with_size(grey(), spec, size))->box();
      for (Index i = 0; i < 6; ++i) CHECK(hull(box[i], smaller[i]) == box[i]);
      smaller = box;
    }
  }
}
