#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "formats/onnx/read_onnx.hpp"
#include "formats/onnx/write_onnx.hpp"
#include "network/model.hpp"
#include "numeric/input_error.hpp"

namespace {

using namespace polycert;

/// The engine trusts a network's indices, so evaluating one under a sanitizer checks them all.
void exercise(Network network) {
  constexpr std::uint64_t most_neurons = 1U << 14U;
  std::uint64_t neurons = 0;
  for (LayerId id = 0; id < network.layers.size(); ++id) {
    neurons += network.layers[id].size;
    const auto sources = sources_of(network.layers[id].operation);
    if (std::ranges::any_of(sources, [id](LayerId source) { return source >= id; })) std::abort();
  }
  if (neurons > most_neurons) return;
  if (const auto dense = as_dense(network)) {
    const std::string written = write_onnx(*dense);
    if (read_onnx(std::as_bytes(std::span(written))).output_size() != network.output_size()) std::abort();
  }
  const std::vector<float> input(network.input_size(), 0.5F);
  std::ignore = Model(std::move(network)).evaluate<float>(input);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static constexpr std::array<std::byte, 4096> weights{};
  const auto model = std::as_bytes(std::span(data, size));
  Network network;
  try {
    WeightFiles files;
    for (const std::string& name : weight_file_names(model)) files[name] = weights;
    network = read_onnx(model, files);
  } catch (const InputError&) {
    return 0;
  }
  exercise(std::move(network));
  return 0;
}
