#include <array>

#include "formats/onnx/algebra.hpp"
#include "formats/onnx/groups.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/stencils.hpp"
#include "formats/onnx/views.hpp"
#include "formats/onnx/window.hpp"

namespace polycert::onnx {
namespace {

std::span<const Stencil::Link> links_of(const Stencil& stencil, Index position) {
  const Index start = stencil.link_starts[position];
  return std::span(stencil.links).subspan(start, stencil.link_starts[position + 1] - start);
}

Index positions_of(const Stencil& stencil) { return static_cast<Index>(stencil.link_starts.size() - 1); }

/// Conv, or ConvTranspose with its weights reordered to match.
class Convolution {
 public:
  /// `weights` is [output channel][input channel within the group][kernel cell].
  Convolution(const Node& node, Window window, Tensor weights, Index groups)
      : builder_(&node.builder()),
        window_(std::move(window)),
        x_(node.input(0)),
        weights_(std::move(weights)),
        type_(common_type(x_, weights_)),
        bias_(node.has_input(2) ? node.constant(2, "bias") : Tensor::scalar(0, type_).broadcast({outputs()})),
        groups_(groups),
        shape_(window_.output_shape(outputs())),
        stencil_(window_.links(*builder_)) {
    if (bias_.size() != outputs()) refuse("has a bias of shape ", bias_.shape(), " for ", outputs(), " channels");
  }

  Tensor lower() {
    if (groups_ > 1 && group_inputs() == 1) return depthwise();
    if (groups_ > 1) weights_ = block_diagonal();
    Mixing mixing{.stencil = stencil_};
    mixing.set_weights(weights_, outputs(), true);
    if (product(shape_) == outputs()) return dense(std::move(mixing));
    if (window_.batch() > 1) return batched(std::move(mixing));
    mixing.stencil.input = {.positions = window_.input_positions(), .channels = inputs()};
    mixing.stencil.output = {.positions = positions_of(stencil_), .channels = outputs()};
    return mix(*builder_, x_, std::move(mixing), channel_bias(), shape_, type_);
  }

 private:
  [[nodiscard]] Index inputs() const { return x_.shape()[1]; }
  [[nodiscard]] Index outputs() const { return weights_.shape()[0]; }
  [[nodiscard]] Index group_inputs() const { return inputs() / groups_; }
  [[nodiscard]] Index group_of(Index output) const { return output / (outputs() / groups_); }

  [[nodiscard]] Tensor channel_bias() const {
    Shape shape(shape_.size() - 1, 1);
    shape.front() = outputs();
    return bias_.reshaped(shape);
  }

  [[nodiscard]] Tensor block_diagonal() const {
    const Index block = group_inputs() * stencil_.taps;
    const Shape shape = checked_shape({outputs(), groups_, block});
    builder_->spend(product(shape));
    return Tensor::generate(shape, type_, [&](Index i) {
      const Index output = i / block / groups_;
      return i / block % groups_ == group_of(output) ? weights_[(output * block) + (i % block)] : Element{};
    });
  }

  Tensor depthwise() {
    builder_->spend(std::uint64_t{window_.batch()} * outputs() * stencil_.links.size());
    const Tensor x = builder_->without_constants(x_);
    Rows rows(*builder_);
    for (Index plane = 0; plane < window_.batch() * outputs(); ++plane) {
      const Index output = plane % outputs();
      const Index first = ((plane / outputs() * inputs()) + group_of(output)) * window_.input_positions();
      for (Index position = 0; position < positions_of(stencil_); ++position) {
        for (const auto [from, tap] : links_of(stencil_, position)) {
          rows.add(x[first + from], weights_[(output * stencil_.taps) + tap].number);
        }
        rows.add(bias_[output]);
        rows.end_row();
      }
    }
    return rows.finish(shape_, type_);
  }

  /// With one output position, each cell of the kernel is just more input channels.
  Tensor dense(Mixing mixing) {
    std::vector<Index> cells(stencil_.taps, outside);
    for (const auto [from, tap] : stencil_.links) cells[tap] = from;
    const Tensor patch = select(x_.reshaped({inputs(), window_.input_positions()}), 1, cells);
    mixing.stencil = {.input = {.channels = patch.size()},
                      .output = {.channels = outputs()},
                      .weights = std::move(mixing.stencil.weights)};
    return mix(*builder_, patch, std::move(mixing), channel_bias(), shape_, type_);
  }

  /// With channels last, the pictures of a batch are just more positions.
  Tensor batched(Mixing mixing) {
    const Index batch = window_.batch();
    builder_->spend(std::uint64_t{batch} * stencil_.links.size());
    Stencil& all = mixing.stencil;
    for (Index picture = 1; picture < batch; ++picture) {
      for (Index position = 0; position < positions_of(stencil_); ++position) {
        for (const auto [from, tap] : links_of(stencil_, position)) {
          all.links.push_back({.position = (picture * window_.input_positions()) + from, .tap = tap});
        }
        all.link_starts.push_back(static_cast<Index>(all.links.size()));
      }
    }
    all.input = {.positions = batch * window_.input_positions(), .channels = inputs(), .channels_last = true};
    all.output = {.positions = positions_of(all), .channels = outputs(), .channels_last = true};
    Shape shape = shape_;
    shape.erase(shape.begin() + 1);
    shape.push_back(outputs());
    const Tensor result =
        mix(*builder_, with_axes_last(x_, {1}), std::move(mixing), bias_.reshaped({outputs()}), shape, type_);
    return with_axis_moved(result, result.rank() - 1, 1);
  }

  Builder* builder_;
  Window window_;
  Tensor x_;
  Tensor weights_;
  Type type_;
  Tensor bias_;
  Index groups_;
  Shape shape_;
  Stencil stencil_;
};

template <bool Transposed>
Tensor convolve(const Node& node) {
  const Shape& x = node.input(0).shape();
  const Tensor& weights = node.constant(1, "weights");
  const Shape& w = weights.shape();
  const std::int64_t group = node.integer("group", 1);
  const bool fits = x.size() >= 3 && w.size() == x.size() && weights.size() > 0 && group >= 1 && w[0] % group == 0 &&
                    x[1] == (Transposed ? w[0] : w[1] * group);
  if (!fits) refuse("has weights ", w, " that do not fit its input ", x, " with group ", group);
  const Integers kernel(w.begin() + 2, w.end());
  if (node.integers("kernel_shape", kernel) != kernel) refuse("has a kernel_shape unlike its weights ", w);
  const auto groups = static_cast<Index>(group);
  if constexpr (!Transposed) return Convolution(node, Window::sliding(node, x, kernel), weights, groups).lower();
  const Index cells = weights.size() / (w[0] * w[1]);
  const Tensor by_output = weights.reshaped({groups, w[0] / groups, w[1], cells})
                               .transposed({0, 2, 1, 3})
                               .reshaped({groups * w[1], w[0] / groups, cells});
  return Convolution(node, Window::transposed(node, x, kernel), by_output, groups).lower();
}

Groups pool_groups(const Node& node, const Window& window) {
  const Index channels = node.input(0).shape()[1];
  const Stencil stencil = window.links(node.builder());
  Groups groups{.shape = window.output_shape(channels)};
  node.builder().spend(std::uint64_t{window.batch()} * channels * stencil.links.size());
  for (Index plane = 0; plane < window.batch() * channels; ++plane) {
    const Index first = plane * window.input_positions();
    for (Index position = 0; position < positions_of(stencil); ++position) {
      for (const Stencil::Link link : links_of(stencil, position)) groups.members.push_back(first + link.position);
      groups.end_group();
    }
  }
  return groups;
}

Tensor max_pool(const Node& node) {
  return maximum_over(node.builder(), node.input(0), pool_groups(node, Window::pooling(node)));
}

Tensor average_pool(const Node& node) {
  const Window window = Window::pooling(node);
  const Groups groups = pool_groups(node, window);
  const bool counts_padding = node.flag("count_include_pad");
  if (counts_padding && window.overhangs() && node.opset() < 19) {
    refuse("has ceil_mode with count_include_pad, where runtimes differ before opset 19; export with a later opset");
  }
  return divided_sums(node.builder(), node.input(0), groups, [&](Index group) {
    return counts_padding ? window.padded_cells(group) : static_cast<Index>(groups[group].size());
  });
}

Groups planes_of(const Tensor& x) {
  if (x.rank() < 3) refuse("needs a batch, channels and positions, not shape ", x.shape());
  Shape shape(x.rank(), 1);
  std::copy_n(x.shape().begin(), 2, shape.begin());
  return Groups::runs(shape, x.size());
}

Tensor global_max_pool(const Node& node) {
  return maximum_over(node.builder(), node.input(0), planes_of(node.input(0)));
}

Tensor global_average_pool(const Node& node) {
  return mean_over(node.builder(), node.input(0), planes_of(node.input(0)));
}

constexpr auto operators = std::to_array<Operator>({
    {"Conv", 3, "auto_pad dilations group kernel_shape pads strides", convolve<false>,
     "Any number of spatial axes. Constant weights."},
    {"ConvTranspose", 3, "auto_pad dilations group kernel_shape output_padding output_shape pads strides",
     convolve<true>, "Any number of spatial axes. Constant weights."},
    {"MaxPool", 1, "auto_pad ceil_mode dilations kernel_shape pads storage_order strides", max_pool,
     "The indices must be unused."},
    {"AveragePool", 1, "auto_pad ceil_mode count_include_pad dilations kernel_shape pads strides", average_pool,
     "`count_include_pad` leaves out the cells that only `ceil_mode` adds. Before opset 19 runtimes differ on those "
     "cells, so they are refused."},
    {"GlobalMaxPool", 1, "", global_max_pool},
    {"GlobalAveragePool", 1, "", global_average_pool},
});

}  // namespace

Family convolution_operators() { return {.title = "Convolution and pooling", .operators = operators}; }

}  // namespace polycert::onnx
