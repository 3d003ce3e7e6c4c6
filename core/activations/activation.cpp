#include "activations/activation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "activations/curve.hpp"
#include "activations/functions/clips.hpp"
#include "activations/functions/exponentials.hpp"
#include "activations/functions/gelus.hpp"
#include "activations/functions/powers.hpp"
#include "activations/functions/rectifiers.hpp"
#include "activations/functions/s_curves.hpp"
#include "activations/functions/soft_rectifiers.hpp"
#include "activations/functions/waves.hpp"
#include "activations/polygon.hpp"
#include "activations/relu.hpp"

namespace polycert {
namespace {

constexpr std::array table{
    functions::relu,       functions::leaky_relu, functions::clip,       functions::abs,   functions::hard_sigmoid,
    functions::hard_swish, functions::sigmoid,    functions::tanh,       functions::elu,   functions::softplus,
    functions::gelu,       functions::gelu_tanh,  functions::erf,        functions::exp,   functions::log,
    functions::sin,        functions::cos,        functions::reciprocal, functions::power,
};

constexpr const Definition& definition_of(Activation::Kind kind) { return table[std::to_underlying(kind)]; }

static_assert(std::ranges::all_of(table, [](const Definition& row) { return &definition_of(row.kind) == &row; }),
              "the table follows the order of Activation::Kind");

/// Calls `use` with the exact graph of `function` over `input`: a Polygon or a Curve.
template <class Use>
auto with_graph(const Activation& function, Interval input, Use use) {
  const Definition& definition = definition_of(function.kind);
  if (definition.polyline != nullptr) return use(Polygon(definition.polyline(function), input));
  return use(Curve(definition, function, input));
}

bool has_usable_parameters(const Activation& function) {
  if (function.kind == Activation::Kind::clip) return function.a < infinity && function.b > -infinity;
  return std::isfinite(function.a) && std::isfinite(function.b);
}

Allowance allowance_of(const Activation& function, Interval input, Precision runtime) {
  const auto stated = definition_of(function.kind).allowance;
  return stated == nullptr || runtime.is_exact() ? Allowance{} : stated(function, input, runtime);
}

/// The most by which a runtime may miss a value of this magnitude.
double error_at(Allowance allowance, double magnitude) {
  return add_up(allowance.absolute, multiply_up(allowance.relative, magnitude));
}

/// The lines that `choose` draws around the exact graph, moved apart by the runtime's allowance.
template <class Choose>
Relaxation relax_by(const Activation& function, Interval input, Precision runtime, Choose choose) {
  const Allowance allowance = allowance_of(function, input, runtime);
  return with_graph(function, input, [&](const auto& graph) {
    Relaxation lines{choose(graph, Side::below), choose(graph, Side::above)};
    if (!std::isfinite(lines.lower.intercept) || !std::isfinite(lines.upper.intercept)) {
      lines = {graph.line_with(0, Side::below), graph.line_with(0, Side::above)};
    }
    const double error = error_at(allowance, allowance.relative > 0 ? graph.image().magnitude() : 0);
    lines.lower.intercept = add_down(lines.lower.intercept, -error) + 0.0;
    lines.upper.intercept = add_up(lines.upper.intercept, error);
    return lines;
  });
}

}  // namespace

std::optional<Activation::Kind> activation_kind(std::string_view name) {
  for (const Definition& row : table) {
    if (row.name == name) return row.kind;
  }
  return std::nullopt;
}

std::string_view Activation::name() const { return definition_of(kind).name; }

bool Activation::is_piecewise_linear() const { return definition_of(kind).polyline != nullptr; }

double Activation::value(double x) const {
  const Definition& definition = definition_of(kind);
  if (std::isnan(x)) return x;
  return is_piecewise_linear() ? definition.value(*this, x) : definition.piece_after(*this, x).jet(*this, x).value;
}

double Activation::derivative(double x) const {
  const Definition& definition = definition_of(kind);
  if (!is_piecewise_linear()) return definition.piece_after(*this, x).jet(*this, x).derivative;
  for (const Polyline::Segment& segment : definition.polyline(*this).segments) {
    if (x <= segment.end.upper) return segment.slope;
  }
  return 0;
}

Interval Activation::image(Interval input, Precision runtime) const {
  if (!input.is_bounded() || !has_usable_parameters(*this)) return Interval::everything();
  if (kind == Kind::relu) return {std::max(0.0, input.lower), std::max(0.0, input.upper)};

  const Interval exact = with_graph(*this, input, [](const auto& graph) { return graph.image(); });
  const Allowance allowance = allowance_of(*this, input, runtime);
  // With a relative allowance below 1, y ± error(|y|) rises with y, so the ends give the extremes.
  const Interval widened{add_down(exact.lower, -error_at(allowance, std::abs(exact.lower))),
                         add_up(exact.upper, error_at(allowance, std::abs(exact.upper)))};
  // Approximations give out somewhat before the format does, and so may their intermediate results.
  const double limit = is_piecewise_linear() ? runtime.largest : runtime.largest / 8;
  const bool is_usable = allowance.relative < 1 && widened.is_bounded() && widened.magnitude() <= limit;
  return is_usable ? widened : Interval::everything();
}

Relaxation Activation::relax(Interval input, Precision runtime) const {
  if (kind == Kind::relu) return relax_relu(input);
  // The area under a line is its height at the middle. A kink that ties with the middle counts as beyond it.
  return relax_at(input, is_piecewise_linear() ? 1 / (2 + kink_tie) : 0.5, runtime);
}

Relaxation Activation::relax_parallel(Interval input, Precision runtime) const {
  return relax_by(*this, input, runtime, [](const auto& graph, Side side) {
    return graph.line_with(float_slope(graph.parallel_slope()), side);
  });
}

Relaxation Activation::relax_along_chord(Interval input, Precision runtime) const {
  return relax_by(*this, input, runtime,
                  [](const auto& graph, Side side) { return graph.line_with(float_slope(graph.chord_slope()), side); });
}

Relaxation Activation::relax_at(Interval input, double position, Precision runtime) const {
  const double within = position > 0 ? std::min(position, 1.0) : 0;
  if (kind == Kind::relu) return relax_relu(input, std::lerp(input.lower, input.upper, within) > 0);
  return relax_by(*this, input, runtime,
                  [within](const auto& graph, Side side) { return graph.line_at(within, side); });
}

bool Activation::is_linear_on(Interval input) const {
  if (kind == Kind::relu) return input.upper <= 0 || input.lower >= 0;
  if (!input.is_bounded() || !has_usable_parameters(*this)) return false;
  const Definition& definition = definition_of(kind);
  if (is_piecewise_linear()) return !Polygon(definition.polyline(*this), input).split_point();
  const Piece piece = definition.piece_after(*this, input.lower);
  return input.lower == input.upper || (piece.curvature == Curvature::straight && input.upper <= piece.end);
}

std::optional<double> Activation::split_point(Interval input) const {
  if (!input.is_bounded() || !has_usable_parameters(*this) || is_linear_on(input)) return std::nullopt;
  return with_graph(*this, input, [](const auto& graph) { return graph.split_point(); });
}

}  // namespace polycert
