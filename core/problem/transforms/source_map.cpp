#include "problem/transforms/source_map.hpp"

#include <cmath>
#include <numbers>
#include <span>

#include "activations/elementary.hpp"

namespace polycert {
namespace {

constexpr Precision float64 = Precision::of<double>();

/// A function of t that, at each t, lies in constant + slopes · t: a Taylor model of the first order.
struct Form {
  Interval constant;
  std::array<Interval, geometric_knobs> slopes{};

  /// Encloses slopes · t.
  [[nodiscard]] Interval swing() const {
    double reach = 0;
    for (const Interval slope : slopes) reach = add_up(reach, slope.magnitude());
    return {-reach, reach};
  }
};

Form operator+(Form a, const Form& b) {
  a.constant = a.constant + b.constant;
  for (std::size_t p = 0; p < geometric_knobs; ++p) a.slopes[p] = a.slopes[p] + b.slopes[p];
  return a;
}

Form operator-(Form a) {
  a.constant = -a.constant;
  for (Interval& slope : a.slopes) slope = -slope;
  return a;
}

Form operator*(const Form& a, const Form& b) {
  Form product{.constant = (a.constant * b.constant) + (a.swing() * b.swing())};
  for (std::size_t p = 0; p < geometric_knobs; ++p) {
    product.slopes[p] = (a.constant * b.slopes[p]) + (b.constant * a.slopes[p]);
  }
  return product;
}

/// Taylor's theorem about the middle of `x`, given a function and its first two derivatives on intervals.
Form apply(const Form& x, const auto& function, const auto& first, const auto& second) {
  const Interval middle = Interval::point(x.constant.middle());
  const Form step = x + Form{-middle};
  const Interval remainder = 0.5 * (second(x.constant + x.swing()) * square(step.constant + step.swing()));
  return Form{function(middle) + remainder} + (Form{first(middle)} * step);
}

Form sine(const Form& x) {
  return apply(
      x, [](Interval a) { return sin(a); }, [](Interval a) { return cos(a); }, [](Interval a) { return -sin(a); });
}

Form cosine(const Form& x) {
  return apply(
      x, [](Interval a) { return cos(a); }, [](Interval a) { return -sin(a); }, [](Interval a) { return -cos(a); });
}

Form reciprocal(const Form& x) {
  return apply(
      x, [](Interval a) { return Interval::point(1) / a; }, [](Interval a) { return Interval::point(-1) / square(a); },
      [](Interval a) { return Interval::point(2) / (a * square(a)); });
}

/// Undoes translation, then rotation and scaling, then shear. `cos` and `sin` are divided by the scale.
template <class Number>
std::array<SourceRow<Number>, 2> source_rows(const Number& cos, const Number& sin, const PerKnob<Number>& settings) {
  const auto row = [&](const Number& by_x, const Number& by_y) {
    return SourceRow<Number>{by_x, by_y,
                             -((by_x * settings[Knob::translate_x]) + (by_y * settings[Knob::translate_y]))};
  };
  const Number& shear = settings[Knob::shear];
  return {row(cos + -(shear * sin), -(sin + (shear * cos))), row(sin, cos)};
}

std::array<SourceRow<double>, 2> rows_at(const Settings& settings) {
  // Quarter turns are taken out first, so that they are exact.
  int quarters = 0;
  const double radians = std::remquo(settings[Knob::rotate], 90.0, &quarters) * (std::numbers::pi / 180);
  const std::array wave{std::cos(radians), -std::sin(radians), -std::cos(radians), std::sin(radians)};
  const auto phase = static_cast<unsigned>(quarters);
  const double scale = settings[Knob::scale];
  return source_rows(wave[phase % 4] / scale, wave[(phase + 3) % 4] / scale, settings);
}

/// The drift also covers the roundings of `SourceCourses::courses`, which are relative to these terms.
Course course_of(const Form& form) {
  Course course{.middle = form.constant.middle()};
  course.drift = form.constant.reach_from(course.middle);
  for (std::size_t p = 0; p < geometric_knobs; ++p) {
    course.slopes[p] = form.slopes[p].middle();
    course.drift = add_up(course.drift, form.slopes[p].reach_from(course.slopes[p]));
  }
  course.drift = inflate(course.drift + (float64.gamma(8) * (1 + std::abs(course.middle) + course.reach())));
  return course;
}

std::array<double, 2> centre_of(const Picture& picture) {
  return {(picture.width - 1) / 2.0, (picture.height - 1) / 2.0};
}

}  // namespace

SourceMap::SourceMap(const Picture& picture, const Settings& settings)
    : centre_(centre_of(picture)), rows_(rows_at(settings)) {}

std::array<double, 2> SourceMap::source(int x, int y) const {
  const auto along = [&](std::size_t axis) {
    const SourceRow<double>& row = rows_[axis];
    return (row.by_x * (x - centre_[0])) + (row.by_y * (y - centre_[1])) + row.offset + centre_[axis];
  };
  return {along(0), along(1)};
}

double Course::reach() const {
  double sum = drift;
  for (const double slope : slopes) sum += std::abs(slope);
  return inflate(sum);
}

SourceCourses::SourceCourses(const Picture& picture, const PerKnob<Sweep>& sweeps) : centre_(centre_of(picture)) {
  PerKnob<Form> forms;
  std::size_t slot = 0;
  for (const KnobInfo& info : std::span(knobs).first(geometric_knobs)) {
    const Sweep sweep = sweeps[info.knob];
    forms[info.knob].constant = sweep.middle;
    if (sweep.reach > 0) forms[info.knob].slopes[slot++] = Interval::point(sweep.reach);
  }
  const Form radians = forms[Knob::rotate] * Form{pi / Interval::point(180)};
  const Form shrink = reciprocal(forms[Knob::scale]);
  const auto rows = source_rows(cosine(radians) * shrink, sine(radians) * shrink, forms);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    rows_[axis] = {course_of(rows[axis].by_x), course_of(rows[axis].by_y),
                   course_of(rows[axis].offset + Form{Interval::point(centre_[axis])})};
  }
}

std::array<Course, 2> SourceCourses::courses(int x, int y) const {
  const double right = x - centre_[0];
  const double below = y - centre_[1];
  const auto along = [&](const SourceRow<Course>& row) {
    Course course{
        .middle = (row.by_x.middle * right) + (row.by_y.middle * below) + row.offset.middle,
        .drift = inflate((row.by_x.drift * std::abs(right)) + (row.by_y.drift * std::abs(below)) + row.offset.drift)};
    for (std::size_t p = 0; p < geometric_knobs; ++p) {
      course.slopes[p] = (row.by_x.slopes[p] * right) + (row.by_y.slopes[p] * below) + row.offset.slopes[p];
    }
    return course;
  };
  return {along(rows_[0]), along(rows_[1])};
}

PerKnob<Sweep> sweeps_over(const Ranges& ranges) {
  PerKnob<Sweep> sweeps;
  for (const KnobInfo& info : knobs) sweeps[info.knob] = Sweep::over(ranges[info.knob]);
  return sweeps;
}

}  // namespace polycert
