// Reading, writing, describing and running a model.

#include <algorithm>
#include <cstdint>
#include <string>
#include <variant>

#include "formats/onnx/read_onnx.hpp"
#include "formats/onnx/write_onnx.hpp"
#include "guard.hpp"
#include "loaded_model.hpp"
#include "numeric/input_error.hpp"
#include "numeric/overloaded.hpp"
#include "numeric/pool.hpp"

namespace polycert::bindings {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// `{ model }`; or `{ wanted }`, the names of its weight files, unless `files` holds their contents in that order.
val read_model(const val& file, const val& files) {
  Network network;
  {
    // The files are freed before the weights are packed, which lowers the peak.
    const Bytes onnx = read_numbers<std::uint8_t>(file);
    const std::vector<std::string> names = weight_file_names(std::as_bytes(std::span(onnx)));
    if (names.size() != files["length"].as<std::size_t>()) return object({{"wanted", val::array(names)}});
    const std::vector<Bytes> contents = read_list(files, read_numbers<std::uint8_t>);
    WeightFiles weights;
    for (std::size_t i = 0; i < names.size(); ++i) weights.emplace(names[i], std::as_bytes(std::span(contents[i])));
    network = read_onnx(std::as_bytes(std::span(onnx)), weights);
  }
  return object({{"model", LoadedModel{.model = std::make_shared<const Model>(std::move(network))}}});
}

val normalised(const LoadedModel& plain, const val& mean, const val& deviation) {
  LoadedModel result{.model = nullptr, .mean = read_numbers(mean), .deviation = read_numbers(deviation)};
  result.model = std::make_shared<const Model>(with_normalisation(plain.network(), result.mean, result.deviation));
  result.hidden = static_cast<LayerId>(result.network().layers.size() - plain.network().layers.size());
  return val(std::move(result));
}

/// The numbers that training chose. A sparse map moves, pools or scales values, and its entries repeat.
double parameter_count(const Layer& layer) {
  const auto* affine = std::get_if<Affine>(&layer.operation);
  if (affine == nullptr) return 0;
  std::size_t weights = 0;
  std::size_t biases = 0;
  for (const Affine::Term& term : affine->terms) {
    if (const auto* stencil = std::get_if<Stencil>(&term.map)) {
      weights += stencil->weights.size();
      biases = stencil->output.channels;
    }
  }
  const bool has_bias = std::ranges::any_of(affine->bias, [](double bias) { return bias != 0; });
  return static_cast<double>(weights + (has_bias ? biases : 0));
}

val write_layer(const Layer& layer) {
  const char* kind =
      std::visit(Overloaded{[](const Input&) { return "input"; }, [](const Affine&) { return "affine"; },
                            [](const Elementwise&) { return "activation"; }, [](const Product&) { return "product"; },
                            [](const Maximum&) { return "maximum"; }, [](const Softmax&) { return "softmax"; }},
                 layer.operation);
  val result = object({{"name", layer.name},
                       {"type", layer.type},
                       {"kind", kind},
                       {"shape", val::array(layer.shape)},
                       {"size", layer.size},
                       {"sources", val::array(sources_of(layer.operation))},
                       {"parameters", parameter_count(layer)}});
  if (const auto* elementwise = std::get_if<Elementwise>(&layer.operation)) {
    result.set("activation", write_activation(elementwise->function(0)));
    if (elementwise->functions.size() > 1) result.set("activations", list(elementwise->functions, write_activation));
  }
  return result;
}

val model_info(const LoadedModel& loaded) {
  const Network& network = loaded.network();
  const auto write_port = [](const Port& port) {
    return object({{"name", port.name}, {"shape", val::array(port.shape)}});
  };
  double parameters = 0;
  for (const Layer& layer : network.layers) parameters += parameter_count(layer);
  return object({{"inputs", list(network.inputs, write_port)},
                 {"outputs", list(network.outputs, write_port)},
                 {"inputSize", network.input_size()},
                 {"outputSize", network.output_size()},
                 {"layers", list(network.layers, write_layer)},
                 {"outputLayer", network.output},
                 {"scoresLayer", network.scores},
                 {"parameters", parameters}});
}

val evaluate(const LoadedModel& loaded, const val& batch) {
  const std::vector<float> inputs = read_numbers<float>(batch);
  const Network& network = loaded.network();
  const std::size_t size = network.input_size();
  if (inputs.size() % size != 0) loaded.check_input_size(inputs.size());
  const std::size_t count = inputs.size() / size;
  if (count > std::vector<double>().max_size() / network.output_size()) throw std::bad_alloc();
  std::vector<double> outputs(count * network.output_size());
  parallel_for(count, [&](std::size_t row) {
    const auto values = loaded.evaluate(std::span(inputs).subspan(row * size, size), network.output, network.output);
    std::ranges::copy(values.front(), std::span(outputs).subspan(row * network.output_size()).begin());
  });
  return float64_array(outputs);
}

val trace(const LoadedModel& loaded, const val& input) {
  const auto last = static_cast<LayerId>(loaded.network().layers.size() - 1);
  std::vector<std::vector<double>> layers = loaded.evaluate(read_numbers<float>(input), 0, last);
  loaded.drop_hidden(layers);
  return list(layers, float64_array);
}

val to_dense(const LoadedModel& loaded) {
  const std::optional<DenseNetwork> dense = as_dense(loaded.network());
  if (!dense) return val::null();
  const auto write_dense_layer = [](const DenseNetwork::Layer& layer) {
    val result = object({{"weights", list(layer.weights, [](const auto& row) { return val::array(row); })},
                         {"bias", val::array(layer.bias)}});
    if (layer.activation) result.set("activation", write_activation(*layer.activation));
    return result;
  };
  return object({{"layers", list(dense->layers, write_dense_layer)}});
}

val write_model(const val& network) {
  const auto read_layer = [](const val& layer) {
    DenseNetwork::Layer result{.weights = read_list(layer["weights"], read_numbers<double>),
                               .bias = read_numbers(layer["bias"])};
    if (!layer["activation"].isUndefined()) result.activation = read_activation(layer["activation"]);
    return result;
  };
  const std::string onnx = write_onnx({.layers = read_list(network["layers"], read_layer)});
  return byte_array(std::as_bytes(std::span(onnx)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(model) {
  const emscripten::class_<LoadedModel> handle("Model");
  expose<read_model>("readOnnx");
  expose<write_model>("writeOnnx");
  expose<normalised>("normalised");
  expose<model_info>("modelInfo");
  expose<to_dense>("toDense");
  expose<evaluate>("evaluate");
  expose<trace>("trace");
}

}  // namespace polycert::bindings
