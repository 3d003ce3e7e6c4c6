#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "formats/onnx/read_onnx.hpp"
#include "formats/onnx/write_onnx.hpp"
#include "network/model.hpp"
#include "numeric/input_error.hpp"
#include "numeric/random.hpp"

namespace polycert {
namespace {

using Kind = Activation::Kind;

std::string contents_of(const std::string& path) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  return contents.str();
}

Network read(std::string_view bytes) { return read_onnx(std::as_bytes(std::span(bytes))); }

DenseNetwork small_network(Activation activation = {}) {
  return {{{.weights = {{1, -2}, {0.5, 3}, {-1, 1}}, .bias = {0, 1, -1}, .activation = activation},
           {.weights = {{1, 2, 3}}, .bias = {4}}}};
}

TEST_CASE("a written network reads back the same, with any activation") {
  std::vector<Activation> activations{{.kind = Kind::leaky_relu, .a = 1.5},
                                      {.kind = Kind::clip, .a = -1, .b = infinity},
                                      {.kind = Kind::hard_sigmoid, .a = 0.25, .b = 0.5},
                                      {.kind = Kind::elu, .a = 2},
                                      {.kind = Kind::power, .a = 3}};
  for (const Kind kind :
       {Kind::relu, Kind::abs, Kind::hard_swish, Kind::sigmoid, Kind::tanh, Kind::softplus, Kind::gelu, Kind::gelu_tanh,
        Kind::erf, Kind::exp, Kind::log, Kind::sin, Kind::cos, Kind::reciprocal}) {
    activations.push_back({.kind = kind});
  }
  for (const Activation& activation : activations) {
    CHECK(as_dense(read(write_onnx(small_network(activation)))) == small_network(activation));
  }
}

TEST_CASE("a network whose sizes disagree, or that float32 cannot hold, is not written") {
  DenseNetwork network = small_network();
  SUBCASE("a short row") { network.layers[1].weights[0].pop_back(); }
  SUBCASE("a missing bias") { network.layers[0].bias.pop_back(); }
  SUBCASE("a huge weight") { network.layers[0].weights[0][0] = 1e39; }
  SUBCASE("a NaN slope") { network = small_network({.kind = Kind::leaky_relu, .a = std::nan("")}); }
  SUBCASE("no layers") { network.layers.clear(); }
  CHECK_THROWS_AS(write_onnx(network), InputError);
}

TEST_CASE("a convolutional network is not offered as a dense one") {
  CHECK_FALSE(as_dense(read(contents_of(POLYCERT_FIXTURES "/exports/tutorial-torchscript.onnx"))));
}

TEST_CASE("an ONNX file cut anywhere is refused") {
  const std::string whole = write_onnx(small_network());
  for (std::size_t length = 0; length < whole.size(); ++length) {
    CHECK_THROWS_AS(read(whole.substr(0, length)), InputError);
  }
}

TEST_CASE("an ONNX file with a changed byte is refused or gives a network that runs") {
  Random random(1);
  for (const std::string name : {"controller", "decoder", "mobile", "signal"}) {
    const std::string whole = contents_of(POLYCERT_FIXTURES "/exports/" + name + "-torchscript.onnx");
    int refused = 0;
    for (int trial = 0; trial < 150; ++trial) {
      std::string bytes = whole;
      bytes[random.below(static_cast<Index>(bytes.size()))] = static_cast<char>(random.below(256));
      try {
        const Model model(read(bytes));
        const Network& network = model.network();
        const std::vector<float> input(network.input_size(), 0.5F);
        REQUIRE(model.evaluate<float>(input)[network.output].size() == network.output_size());
      } catch (const InputError&) {
        ++refused;
      }
    }
    CHECK(refused > 0);
    CHECK(refused < 150);
  }
}

}  // namespace
}  // namespace polycert
