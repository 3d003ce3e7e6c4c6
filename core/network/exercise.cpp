#include "network/exercise.hpp"

#include "network/panel_product.hpp"

namespace polycert {

double exercise_kernel(int repeats) {
  constexpr Index width = 256;
  const PackedMap<float> map = pack<float>(Stencil{.input = {.channels = width},
                                                   .output = {.channels = width},
                                                   .weights = std::vector(std::size_t{width} * width, 0.5)});
  Panel<float> in;
  Panel<float> out;
  in.reset(width);
  out.reset(width);
  for (Index neuron = 0; neuron < width; ++neuron) in.push(neuron, 1.0F);
  PanelProduct<float> product;
  const std::vector<float> live(width, 1);
  LiveInputs inputs;
  inputs.collect(map, live.data());
  double operations = 0;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const double terms = product.backward(map, in, live.data(), inputs, out);
    operations += 2 * terms * out.size * Lanes<float>::count;
  }
  return operations;
}

}  // namespace polycert
