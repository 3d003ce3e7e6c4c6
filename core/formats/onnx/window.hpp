#pragma once

#include "formats/onnx/node.hpp"

namespace polycert::onnx {

/// How a kernel slides over the spatial axes of a batch of pictures, in any number of dimensions.
class Window {
 public:
  /// For Conv. `input` is the whole shape: batch, channels, then the spatial axes.
  static Window sliding(const Node& node, const Shape& input, const Integers& kernel);
  static Window pooling(const Node& node);
  /// For ConvTranspose.
  static Window transposed(const Node& node, const Shape& input, const Integers& kernel);

  [[nodiscard]] Shape output_shape(Index channels) const;
  [[nodiscard]] Index batch() const { return batch_; }
  [[nodiscard]] Index input_positions() const;
  /// Whether `ceil_mode` has added a window that reaches beyond the declared padding.
  [[nodiscard]] bool overhangs() const;

  /// The taps, and each output position's links, for one picture. The grids and weights are left unset.
  [[nodiscard]] Stencil links(Builder& builder) const;
  /// How many cells of an output position's window lie on the picture or its declared padding.
  [[nodiscard]] Index padded_cells(Index position) const;

 private:
  struct Axis {
    std::int64_t input;
    std::int64_t kernel;
    std::int64_t stride;
    std::int64_t dilation;
    std::int64_t pad_before;
    std::int64_t pad_after;
    std::int64_t output = 0;

    [[nodiscard]] std::int64_t span() const { return ((kernel - 1) * dilation) + 1; }
    /// An odd cell goes after the picture if `upper`.
    void share_padding(std::int64_t total, bool upper);
  };

  Window(const Node& node, const Shape& input, const Integers& kernel);
  /// The input coordinate that kernel cell `cell` of output coordinate `at` reads, if any.
  [[nodiscard]] std::optional<Index> source(const Axis& axis, std::int64_t at, std::int64_t cell) const;

  std::vector<Axis> axes_;
  Index batch_ = 1;
  std::string_view auto_pad_;
  bool transposed_ = false;
};

}  // namespace polycert::onnx
