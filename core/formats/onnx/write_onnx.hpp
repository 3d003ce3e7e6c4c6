#pragma once

#include <optional>
#include <string>
#include <vector>

#include "network/network.hpp"

namespace polycert {

/// A chain of dense layers, as people write small networks by hand.
struct DenseNetwork {
  struct Layer {
    std::vector<std::vector<double>> weights;  ///< [output][input]
    std::vector<double> bias;
    std::optional<Activation> activation{};

    friend bool operator==(const Layer&, const Layer&) = default;
  };

  std::vector<Layer> layers;

  friend bool operator==(const DenseNetwork&, const DenseNetwork&) = default;
};

/// The bytes of an ONNX file, with each number rounded to float32. Throws InputError if sizes disagree.
std::string write_onnx(const DenseNetwork& network);

/// Nothing unless `network` is a small chain of dense layers that `write_onnx` would reproduce.
std::optional<DenseNetwork> as_dense(const Network& network);

}  // namespace polycert
