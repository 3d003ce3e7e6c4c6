#include "problem/transforms/footprint.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/pool.hpp"

namespace polycert {
namespace {

constexpr Precision float64 = Precision::of<double>();

/// A curved path is cut into pieces until they stray by this many pixels at the picture's corner.
constexpr double tolerable_drift = 0.004;
/// A power of two, as is every count of pieces, so that their ends are exact.
constexpr int most_pieces = 16;
/// Nodes that one set of bounds may visit, shared among the picture's values.
constexpr double node_allowance = 0x1p24;
constexpr int least_node_allowance = 36;

std::vector<SourceCourses> path_pieces(const Picture& picture, const PerKnob<Sweep>& sweeps, Knob knob) {
  const SourceCourses whole(picture, sweeps);
  const auto corner = whole.courses(0, 0);
  int count = 1;
  while (count < most_pieces && std::max(corner[0].drift, corner[1].drift) > tolerable_drift * count * count)
    count *= 2;
  if (count == 1) return {whole};

  std::vector<SourceCourses> pieces;
  pieces.reserve(count);
  const Sweep sweep = sweeps[knob];
  PerKnob<Sweep> piece = sweeps;
  for (int k = 0; k < count; ++k) {
    const double middle = (((2.0 * k) + 1) / count) - 1;
    piece[knob] = {.middle = sweep.middle + (middle * Interval::point(sweep.reach)), .reach = sweep.reach / count};
    pieces.emplace_back(picture, piece);
  }
  return pieces;
}

/// Visits the grid lines strictly inside `range`, ascending. The picture is level beyond the outermost.
void for_each_line(const Canvas& canvas, std::size_t axis, Interval range, const auto& visit) {
  for (int line = canvas.cell(axis, range.lower) + 1; line < range.upper && line <= canvas.side(axis); ++line) {
    visit(line);
  }
}

std::array<double, 4> mix(const std::array<double, 4>& own, const std::array<double, 4>& first,
                          const std::array<double, 4>& second) {
  std::array<double, 4> mixed{};
  for (std::size_t k = 0; k < mixed.size(); ++k) mixed[k] = (own[k] / 2) + ((first[k] + second[k]) / 4);
  return mixed;
}

}  // namespace

Footprint::Footprint(const Picture& picture, const Ranges& ranges)
    : canvas_(picture),
      most_nodes_(
          std::max(least_node_allowance, static_cast<int>(node_allowance / picture.pixels() / picture.channels))) {
  const std::vector<Knob> order = varying(ranges);
  parameters_ = static_cast<std::size_t>(std::ranges::count_if(order, is_geometric));
  const PerKnob<Sweep> sweeps = sweeps_over(ranges);
  pieces_ = parameters_ == 1 ? path_pieces(picture, sweeps, order[0]) : std::vector{SourceCourses(picture, sweeps)};
  courses_.resize(pieces_.size());
}

void Footprint::move_to(int x, int y) {
  spend((60 * pieces_.size()) + (60 * blends_.size()));
  blends_.clear();
  knots_.clear();
  extent_.fill({infinity, -infinity});
  for (std::size_t k = 0; k < pieces_.size(); ++k) {
    courses_[k] = pieces_[k].courses(x, y);
    for (std::size_t axis = 0; axis < 2; ++axis) extent_[axis] = hull(extent_[axis], courses_[k][axis].range());
  }
  for (std::size_t axis = 0; axis < 2; ++axis) {
    first_node_[axis] = canvas_.cell(axis, extent_[axis].lower);
    last_node_[axis] = canvas_.cell(axis, extent_[axis].upper) + 1;
  }
}

bool Footprint::is_vast() const {
  return (last_node_[0] - first_node_[0] + 1) * (last_node_[1] - first_node_[1] + 1) > most_nodes_;
}

Interval Footprint::node_range(const Surface& surface) const {
  Interval range{infinity, -infinity};
  for (int y = first_node_[1]; y <= last_node_[1]; ++y) {
    for (std::size_t node = canvas_.node(first_node_[0], y); node <= canvas_.node(last_node_[0], y); ++node) {
      range = hull(range, Interval::point(surface[node]));
    }
  }
  return range;
}

void Footprint::trace_path() {
  stray_ = 0;
  const double length = 2 / static_cast<double>(courses_.size());
  double start = -1;
  for (const auto& courses : courses_) {
    trace_piece(courses, {start, start + length});
    start += length;
  }
}

/// The crossings are rounded, so a stretch may stick out of its cell. It is pulled in, and that distance is
/// added to the stray: nothing rests on the crossings being right.
void Footprint::trace_piece(const std::array<Course, 2>& courses, Interval times) {
  crossings_.assign({-1, 1});
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Course& course = courses[axis];
    const double reach = std::abs(course.slopes[0]);
    for_each_line(canvas_, axis, {course.middle - reach, course.middle + reach}, [&](int line) {
      crossings_.push_back(std::clamp((line - course.middle) / course.slopes[0], -1.0, 1.0));
    });
  }
  std::ranges::sort(crossings_);

  double pulled = 0;
  for (std::size_t k = 0; k + 1 < crossings_.size(); ++k) {
    const Interval stretch{crossings_[k], crossings_[k + 1]};
    std::array<int, 2> cell{};
    std::array<double, 2> from{};
    std::array<double, 2> to{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const auto position = [&](double t) { return courses[axis].middle + (courses[axis].slopes[0] * t); };
      cell[axis] = canvas_.cell(axis, position(stretch.middle()));
      const auto share = [&](double t) {
        const double inside = position(t) - cell[axis];
        if (cell[axis] > -Canvas::border) pulled = std::max(pulled, -inside);
        if (cell[axis] < canvas_.side(axis)) pulled = std::max(pulled, inside - 1);
        return std::clamp(inside, 0.0, 1.0);
      };
      from[axis] = share(stretch.lower);
      to[axis] = share(stretch.upper);
    }
    // The control point of the whole parabola is the mean of these two; halving it gives the inner knots.
    const auto first_mixed = Canvas::weights(from[0], to[1]);
    const auto second_mixed = Canvas::weights(to[0], from[1]);
    const auto start = Canvas::weights(from[0], from[1]);
    const auto end = Canvas::weights(to[0], to[1]);
    const auto add = [&](double share, const std::array<double, 4>& weights) {
      const double t = stretch.lower + (share * stretch.width());
      blends_.push_back({canvas_.node(cell[0], cell[1]), weights});
      knots_.push_back({.position = times.middle() + (t * times.width() / 2)});
    };
    add(0, start);
    add(0.25, mix(start, first_mixed, second_mixed));
    add(0.75, mix(end, first_mixed, second_mixed));
    add(1, end);
  }

  double stray = 2 * pulled;
  for (const Course& course : courses) {
    stray += course.drift + (float64.gamma(8) * (Canvas::border + std::abs(course.middle) + course.reach()));
  }
  stray_ = std::max(stray_, inflate(stray));
}

void Footprint::trace_rectangle() {
  stray_ = 0;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    lines_[axis].assign({extent_[axis].lower});
    for_each_line(canvas_, axis, extent_[axis], [&](int line) { lines_[axis].push_back(line); });
    lines_[axis].push_back(extent_[axis].upper);
  }
  for (const double y : lines_[1]) {
    for (const double x : lines_[0]) blends_.push_back(canvas_.blend({x, y}));
  }
  knots_.resize(blends_.size());
}

Interval Footprint::read(const Surface& surface) {
  nodes_ = node_range(surface);
  if (nodes_.lower == nodes_.upper) return nodes_;
  if (blends_.empty()) parameters_ == 1 ? trace_path() : trace_rectangle();

  Interval range{infinity, -infinity};
  for (std::size_t k = 0; k < blends_.size(); ++k) {
    knots_[k].value = canvas_.read(surface, blends_[k]);
    range = hull(range, Interval::point(knots_[k].value));
  }
  // Along either axis the picture changes by at most the range of its nodes per pixel.
  slack_ = inflate((stray_ * nodes_.width()) + (float64.gamma(64) * nodes_.magnitude()) + float64.tiny);
  return intersect(range.widened(slack_), nodes_);
}

void Footprint::fit(std::span<double> floor) {
  if (nodes_.lower == nodes_.upper) {
    floor[Planes::constant] = nodes_.lower;
  } else if (parameters_ == 1) {
    const double slope = slope_beneath(knots_);
    const double error = inflate(slack_ + (float64.gamma(16) * std::abs(slope)));  // the knots' positions are rounded
    floor[Planes::constant] = add_down(intercept_beneath(knots_, slope), -error);
    floor[Planes::first_slope] = slope;
  } else {
    fit_rectangle(floor);
  }
}

/// Finds a plane beneath the picture in the source's coordinates, and substitutes their courses.
void Footprint::fit_rectangle(std::span<double> floor) {
  const std::array<Course, 2>& courses = courses_.front();
  const std::size_t columns = lines_[0].size();
  const auto line_of = [&](std::size_t axis, std::size_t knot) { return axis == 0 ? knot % columns : knot / columns; };

  std::array<double, 2> tilt{};
  double error = slack_;
  for (std::size_t axis = 0; axis < 2 && parameters_ > 0; ++axis) {
    profile_.clear();
    for (const double line : lines_[axis]) profile_.push_back({.position = line - courses[axis].middle});
    for (std::size_t k = 0; k < knots_.size(); ++k) profile_[line_of(axis, k)].value += knots_[k].value;
    tilt[axis] = slope_beneath(profile_) / static_cast<double>(lines_[1 - axis].size());
    error += std::abs(tilt[axis]) * (courses[axis].drift + (float64.gamma(16) * courses[axis].reach()));
  }

  double lowest = infinity;
  for (std::size_t k = 0; k < knots_.size(); ++k) {
    const auto rise = [&](std::size_t axis) {
      return tilt[axis] * (lines_[axis][line_of(axis, k)] - courses[axis].middle);
    };
    lowest = std::min(lowest, knots_[k].value - (rise(0) + rise(1)));
  }
  floor[Planes::constant] = add_down(lowest, -inflate(error));
  for (std::size_t p = 0; p < parameters_; ++p) {
    floor[Planes::first_slope + p] = (tilt[0] * courses[0].slopes[p]) + (tilt[1] * courses[1].slopes[p]);
  }
}

}  // namespace polycert
