#include "loaded_model.hpp"

#include <string>

#include "numeric/input_error.hpp"

namespace polycert::bindings {

void LoadedModel::check_input_size(std::size_t size) const {
  if (size == network().input_size()) return;
  throw InputError("the input has " + std::to_string(size) + " values, but the network takes " +
                   std::to_string(network().input_size()));
}

std::vector<std::vector<double>> LoadedModel::evaluate(std::span<const float> input, LayerId first,
                                                       LayerId last) const {
  check_input_size(input.size());
  const auto pick = [=](const auto& layers) {
    std::vector<std::vector<double>> picked;
    for (LayerId layer = first; layer <= last; ++layer) picked.emplace_back(layers[layer].begin(), layers[layer].end());
    return picked;
  };
  return network().runs_in_double ? pick(model->evaluate<double>(input)) : pick(model->evaluate<float>(input));
}

}  // namespace polycert::bindings
