#pragma once

#include <memory>
#include <span>
#include <vector>

#include "network/model.hpp"

namespace polycert::bindings {

/// A model, perhaps behind a normalisation. JavaScript numbers layers as if it were not.
struct LoadedModel {
  std::shared_ptr<const Model> model;
  /// The normalisation's layers, which come straight after layer 0.
  LayerId hidden = 0;
  /// One of each per input if there is a normalisation.
  std::vector<double> mean{};
  std::vector<double> deviation{};

  [[nodiscard]] const Network& network() const { return model->network(); }
  [[nodiscard]] bool is_hidden(LayerId layer) const { return layer > 0 && layer <= hidden; }
  [[nodiscard]] LayerId outer_number(LayerId layer) const { return layer <= hidden ? 0 : layer - hidden; }
  [[nodiscard]] LayerId inner_number(LayerId layer) const { return layer == 0 ? 0 : layer + hidden; }
  /// From a list with an item per layer, or none.
  template <class T>
  void drop_hidden(std::vector<T>& layers) const {
    if (!layers.empty()) layers.erase(layers.begin() + 1, layers.begin() + 1 + hidden);
  }

  /// Throws InputError unless the network takes `size` values.
  void check_input_size(std::size_t size) const;
  /// The values of layers `first` to `last` at `input`, computed in the precision that the model runs in.
  [[nodiscard]] std::vector<std::vector<double>> evaluate(std::span<const float> input, LayerId first,
                                                          LayerId last) const;
};

}  // namespace polycert::bindings
