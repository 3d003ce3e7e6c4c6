#include "formats/onnx/window.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "formats/onnx/limits.hpp"

namespace polycert::onnx {
namespace {

void check_list(std::string_view name, const Integers& values, std::size_t count, std::int64_t least) {
  const auto fits = [&](std::int64_t x) { return x >= least && x <= std::int64_t{limits::computed_elements}; };
  if (values.size() == count && std::ranges::all_of(values, fits)) return;
  refuse("has ", name, " ", values, " but needs ", count, " numbers from ", least, " to ", limits::computed_elements);
}

/// An attribute with `count` entries, each at least `least`, which is also the default.
Integers per_axis(const Node& node, std::string_view name, std::size_t count, std::int64_t least) {
  Integers values = node.integers(name, Integers(count, least));
  check_list(name, values, count, least);
  return values;
}

}  // namespace

void Window::Axis::share_padding(std::int64_t total, bool upper) {
  pad_before = upper ? total / 2 : total - (total / 2);
  pad_after = total - pad_before;
}

Window::Window(const Node& node, const Shape& input, const Integers& kernel)
    : auto_pad_(node.choice("auto_pad", {"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER", ""})) {
  if (input.size() < 3 || product(input) == 0) refuse("needs a batch, channels and positions, not shape ", input);
  batch_ = input[0];
  const std::size_t count = input.size() - 2;
  check_list("a kernel of shape", kernel, count, 1);
  checked_shape(kernel);
  const Integers strides = per_axis(node, "strides", count, 1);
  const Integers dilations = per_axis(node, "dilations", count, 1);
  const Integers pads = per_axis(node, "pads", 2 * count, 0);
  if (!auto_pad_.empty() && auto_pad_ != "NOTSET" && std::ranges::max(pads) > 0) refuse("has both pads and auto_pad");
  for (std::size_t i = 0; i < count; ++i) {
    axes_.push_back({.input = input[i + 2],
                     .kernel = kernel[i],
                     .stride = strides[i],
                     .dilation = dilations[i],
                     .pad_before = pads[i],
                     .pad_after = pads[i + count]});
  }
}

Window Window::sliding(const Node& node, const Shape& input, const Integers& kernel) {
  Window window(node, input, kernel);
  const bool ceil_mode = node.flag("ceil_mode");
  for (Axis& axis : window.axes_) {
    if (window.auto_pad_.starts_with("SAME")) {
      const std::int64_t last_start = (axis.input - 1) / axis.stride * axis.stride;
      const std::int64_t total = last_start + axis.span() - axis.input;
      // onnxruntime shifts the windows when cells are left over, where the specification does not.
      if (total < -1) refuse("has auto_pad with a stride beyond its kernel, where runtimes differ; export with pads");
      axis.share_padding(std::max<std::int64_t>(0, total), window.auto_pad_ == "SAME_UPPER");
    }
    const std::int64_t room =
        axis.input + axis.pad_before + axis.pad_after - axis.span() + (ceil_mode ? axis.stride - 1 : 0);
    if (room < 0) refuse("has a kernel ", kernel, " that does not fit its input ", input);
    axis.output = (room / axis.stride) + 1;
    // Rounding up never adds a window that starts beyond the picture.
    if (ceil_mode && (axis.output - 1) * axis.stride >= axis.input + axis.pad_before) --axis.output;
  }
  return window;
}

Window Window::pooling(const Node& node) {
  Window window = sliding(node, node.input(0).shape(), node.integers("kernel_shape"));
  const auto is_dilated = [](const Axis& axis) { return axis.span() > axis.kernel; };
  if (window.auto_pad_.starts_with("SAME") && std::ranges::any_of(window.axes_, is_dilated)) {
    refuse("has auto_pad with dilations, where runtimes differ; export with pads");
  }
  if (window.auto_pad_ == "VALID" && window.overhangs()) {
    refuse("has auto_pad with ceil_mode, where runtimes differ; export with pads");
  }
  return window;
}

Window Window::transposed(const Node& node, const Shape& input, const Integers& kernel) {
  Window window(node, input, kernel);
  window.transposed_ = true;
  const std::size_t count = window.axes_.size();
  const Integers output_padding = per_axis(node, "output_padding", count, 0);
  const Integers wanted = per_axis(node, "output_shape", count, 1);
  for (std::size_t i = 0; i < count; ++i) {
    Axis& axis = window.axes_[i];
    const std::int64_t full = (axis.stride * (axis.input - 1)) + output_padding[i] + axis.span();
    if (node.has("output_shape") || window.auto_pad_.starts_with("SAME")) {
      const std::int64_t total = full - (node.has("output_shape") ? wanted[i] : axis.input * axis.stride);
      // Runtimes agree on one extra cell, which goes at the end, and on no more than that.
      if (total < (node.has("output_shape") ? -1 : 0)) {
        refuse("asks for a larger output than its kernel fills; export with explicit pads");
      }
      axis.share_padding(total, total < 0 || window.auto_pad_ == "SAME_UPPER");
    }
    axis.output = full - axis.pad_before - axis.pad_after;
    if (axis.output < 1) refuse("has pads that leave no output");
  }
  return window;
}

Shape Window::output_shape(Index channels) const {
  Integers dimensions{batch_, channels};
  for (const Axis& axis : axes_) dimensions.push_back(axis.output);
  return checked_shape(dimensions);
}

bool Window::overhangs() const {
  return std::ranges::any_of(axes_, [](const Axis& axis) {
    return ((axis.output - 1) * axis.stride) + axis.span() > axis.pad_before + axis.input + axis.pad_after;
  });
}

Index Window::input_positions() const {
  Index positions = 1;
  for (const Axis& axis : axes_) positions *= static_cast<Index>(axis.input);
  return positions;
}

std::optional<Index> Window::source(const Axis& axis, std::int64_t at, std::int64_t cell) const {
  std::int64_t from = (at * axis.stride) + (cell * axis.dilation) - axis.pad_before;
  if (transposed_) {
    const std::int64_t spread = at + axis.pad_before - (cell * axis.dilation);
    from = spread % axis.stride == 0 ? spread / axis.stride : -1;
  }
  return from >= 0 && from < axis.input ? std::optional(static_cast<Index>(from)) : std::nullopt;
}

Stencil Window::links(Builder& builder) const {
  const Index positions = product(output_shape(1)) / batch_;
  Stencil stencil;
  for (const Axis& axis : axes_) stencil.taps *= static_cast<Index>(axis.kernel);
  builder.spend(std::uint64_t{positions} * stencil.taps);
  // Each axis in turn multiplies out the links of the axes before it.
  for (const Axis& axis : axes_) {
    const auto starts = std::exchange(stencil.link_starts, {0});
    const auto links = std::exchange(stencil.links, {});
    for (std::size_t position = 0; position + 1 < starts.size(); ++position) {
      for (std::int64_t at = 0; at < axis.output; ++at) {
        for (Index i = starts[position]; i < starts[position + 1]; ++i) {
          for (Index cell = 0; cell < axis.kernel; ++cell) {
            const auto from = source(axis, at, cell);
            if (!from) continue;
            stencil.links.push_back({.position = (links[i].position * static_cast<Index>(axis.input)) + *from,
                                     .tap = (links[i].tap * static_cast<Index>(axis.kernel)) + cell});
          }
        }
        stencil.link_starts.push_back(static_cast<Index>(stencil.links.size()));
      }
    }
  }
  return stencil;
}

Index Window::padded_cells(Index position) const {
  std::int64_t cells = 1;
  std::int64_t rest = position;
  for (const Axis& axis : std::views::reverse(axes_)) {
    const std::int64_t room = axis.pad_before + axis.input + axis.pad_after - (rest % axis.output * axis.stride);
    cells *= std::min(axis.kernel, (room + axis.dilation - 1) / axis.dilation);
    rest /= axis.output;
  }
  return static_cast<Index>(cells);
}

}  // namespace polycert::onnx
