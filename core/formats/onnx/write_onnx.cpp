#include "formats/onnx/write_onnx.hpp"

#include <algorithm>
#include <protozero/pbf_writer.hpp>

#include "formats/onnx/field_numbers.hpp"
#include "formats/onnx/proto.hpp"
#include "formats/onnx/refuse.hpp"

namespace polycert {
namespace {

using namespace onnx;
using Kind = Activation::Kind;
using Writer = protozero::pbf_writer;

constexpr std::size_t most_dense_weights = 1U << 14U;

/// The ONNX node for an activation.
struct Spelling {
  std::string type;
  std::vector<std::pair<std::string, double>> attributes{};
  std::vector<double> operands{};
};

Spelling spelling_of(const Activation& function) {
  switch (function.kind) {
    case Kind::relu:
      return {"Relu"};
    case Kind::leaky_relu:
      return {"LeakyRelu", {{"alpha", function.a}}};
    case Kind::clip:
      return {"Clip", {}, {function.a, function.b}};
    case Kind::abs:
      return {"Abs"};
    case Kind::hard_sigmoid:
      return {"HardSigmoid", {{"alpha", function.a}, {"beta", function.b}}};
    case Kind::hard_swish:
      return {"HardSwish"};
    case Kind::sigmoid:
      return {"Sigmoid"};
    case Kind::tanh:
      return {"Tanh"};
    case Kind::elu:
      return {"Elu", {{"alpha", function.a}}};
    case Kind::softplus:
      return {"Softplus"};
    case Kind::gelu:
    case Kind::gelu_tanh:
      return {"Gelu"};
    case Kind::erf:
      return {"Erf"};
    case Kind::exp:
      return {"Exp"};
    case Kind::log:
      return {"Log"};
    case Kind::sin:
      return {"Sin"};
    case Kind::cos:
      return {"Cos"};
    case Kind::reciprocal:
      return {"Reciprocal"};
    case Kind::power:
      break;
  }
  return {"Pow", {}, {function.a}};
}

Writer begin_attribute(Writer& node, const std::string& name, Attribute::Kind kind) {
  Writer attribute(node, field::node::attribute);
  attribute.add_string(field::attribute::name, name);
  attribute.add_int32(field::attribute::kind, static_cast<int>(kind));
  return attribute;
}

Writer begin_node(Writer& graph, const std::string& type, const std::vector<std::string>& inputs,
                  const std::string& output) {
  Writer node(graph, field::graph::node);
  for (const std::string& input : inputs) node.add_string(field::node::input, input);
  node.add_string(field::node::output, output);
  node.add_string(field::node::name, output);
  node.add_string(field::node::type, type);
  return node;
}

void write_initializer(Writer& graph, const std::string& name, const std::vector<std::size_t>& shape,
                       const std::vector<double>& values) {
  const std::vector<float> rounded(values.begin(), values.end());
  Writer tensor(graph, field::graph::initializer);
  for (const std::size_t size : shape) tensor.add_uint64(field::tensor::dimensions, size);
  tensor.add_int32(field::tensor::type, static_cast<int>(Type::float32));
  tensor.add_packed_float(field::tensor::floats, rounded.begin(), rounded.end());
  tensor.add_string(field::tensor::name, name);
}

void write_port(Writer& graph, field::Tag tag, const std::string& name, std::size_t size) {
  Writer info(graph, tag);
  info.add_string(field::value_info::name, name);
  Writer type(info, field::value_info::type);
  Writer tensor(type, field::type::tensor);
  tensor.add_int32(field::tensor_type::element, static_cast<int>(Type::float32));
  Writer shape(tensor, field::tensor_type::shape);
  for (const std::size_t each : {std::size_t{1}, size}) {
    Writer(shape, field::shape::dimension).add_uint64(field::dimension::size, each);
  }
}

void write_gemm(Writer& graph, const DenseNetwork::Layer& layer, const std::string& input, const std::string& output) {
  std::vector<double> weights;
  for (const auto& row : layer.weights) weights.insert(weights.end(), row.begin(), row.end());
  write_initializer(graph, output + ".weight", {layer.weights.size(), layer.weights.front().size()}, weights);
  write_initializer(graph, output + ".bias", {layer.bias.size()}, layer.bias);
  Writer node = begin_node(graph, "Gemm", {input, output + ".weight", output + ".bias"}, output);
  begin_attribute(node, "transB", Attribute::Kind::integer).add_int64(field::attribute::integer, 1);
}

void write_activation(Writer& graph, const Activation& function, const std::string& input, const std::string& output) {
  const Spelling spelling = spelling_of(function);
  std::vector inputs{input};
  for (const double operand : spelling.operands) {
    inputs.push_back(sentence(output, ".", inputs.size()));
    write_initializer(graph, inputs.back(), {}, {operand});
  }
  Writer node = begin_node(graph, spelling.type, inputs, output);
  for (const auto& [name, value] : spelling.attributes) {
    begin_attribute(node, name, Attribute::Kind::real).add_float(field::attribute::real, static_cast<float>(value));
  }
  if (function.kind == Kind::gelu_tanh) {
    begin_attribute(node, "approximate", Attribute::Kind::text).add_string(field::attribute::text, "tanh");
  }
}

void write_graph(Writer& model, const DenseNetwork& network) {
  Writer graph(model, field::model::graph);
  graph.add_string(field::graph::name, "dense");
  std::string last = "input";
  for (std::size_t i = 0; i < network.layers.size(); ++i) {
    const DenseNetwork::Layer& layer = network.layers[i];
    const std::string sum = sentence("dense", i + 1);
    write_gemm(graph, layer, last, sum);
    last = layer.activation ? sentence("activation", i + 1) : sum;
    if (layer.activation) write_activation(graph, *layer.activation, sum, last);
  }
  write_port(graph, field::graph::input, "input", network.layers.front().weights.front().size());
  write_port(graph, field::graph::output, last, network.layers.back().bias.size());
}

/// The oldest common opset that has every operator, so that older tools can read the file.
int opset_for(const DenseNetwork& network) {
  int opset = 13;
  for (const auto& layer : network.layers) {
    const std::string type = layer.activation ? spelling_of(*layer.activation).type : "";
    if (type == "HardSwish") opset = std::max(opset, 14);
    if (type == "Gelu") opset = 20;
  }
  return opset;
}

void check(const DenseNetwork& network) {
  if (network.layers.empty()) refuse("the network has no layers");
  const auto fits = [](double x) { return std::abs(x) <= std::numeric_limits<float>::max(); };
  for (std::size_t i = 0; i < network.layers.size(); ++i) {
    const auto& [weights, bias, activation] = network.layers[i];
    if (weights.empty() || weights.front().empty()) refuse("layer ", i + 1, " has no weights");
    if (bias.size() != weights.size()) {
      refuse("layer ", i + 1, " has ", weights.size(), " neurons but ", bias.size(), " biases");
    }
    const std::size_t inputs = i == 0 ? weights.front().size() : network.layers[i - 1].bias.size();
    bool finite = std::ranges::all_of(bias, fits);
    for (const auto& row : weights) {
      if (row.size() != inputs)
        refuse("layer ", i + 1, " has ", inputs, " inputs but a row of ", row.size(), " weights");
      finite = finite && std::ranges::all_of(row, fits);
    }
    if (activation && activation->kind == Kind::clip) {
      finite = finite && (fits(activation->a) || activation->a == -infinity) &&
               (fits(activation->b) || activation->b == infinity);
    } else if (activation) {
      finite = finite && fits(activation->a) && fits(activation->b);
    }
    if (!finite) refuse("layer ", i + 1, " has a number that is not a finite float32");
  }
}

bool is_float32(double x) { return static_cast<float>(x) == x; }

std::optional<DenseNetwork::Layer> dense_layer(const Affine& affine, LayerId previous) {
  const bool plain = affine.terms.size() == 1 && affine.terms.front().source == previous &&
                     affine.extra_roundings == 0 && affine.weight_error == 0 && affine.bias_error.empty();
  const auto* stencil = plain ? std::get_if<Stencil>(&affine.terms.front().map) : nullptr;
  if (stencil == nullptr || stencil->input.positions != 1 || stencil->output.positions != 1 || stencil->taps != 1 ||
      stencil->links.size() != 1 || stencil->weights.size() > most_dense_weights ||
      !std::ranges::all_of(stencil->weights, is_float32) || !std::ranges::all_of(affine.bias, is_float32)) {
    return std::nullopt;
  }
  DenseNetwork::Layer layer{.weights = {}, .bias = affine.bias};
  layer.weights.resize(affine.bias.size());
  for (std::size_t i = 0; i < stencil->weights.size(); ++i) {
    layer.weights[i % affine.bias.size()].push_back(stencil->weights[i]);
  }
  return layer;
}

}  // namespace

std::string write_onnx(const DenseNetwork& network) {
  check(network);
  const int opset = opset_for(network);
  std::string bytes;
  Writer model(bytes);
  model.add_int32(field::model::ir_version, opset < 20 ? 7 : 9);
  model.add_string(field::model::producer, "polycert");
  write_graph(model, network);
  Writer(model, field::model::opset).add_int32(field::opset::version, opset);
  return bytes;
}

std::optional<DenseNetwork> as_dense(const Network& network) {
  if (network.runs_in_double) return std::nullopt;
  DenseNetwork dense;
  std::size_t weights = 0;
  for (LayerId id = 1; id <= network.output; ++id) {
    const Operation& operation = network.layers[id].operation;
    if (const auto* affine = std::get_if<Affine>(&operation)) {
      auto layer = dense_layer(*affine, id - 1);
      if (!layer) return std::nullopt;
      weights += layer->weights.size() * layer->weights.front().size();
      if (weights > most_dense_weights) return std::nullopt;
      dense.layers.push_back(std::move(*layer));
      continue;
    }
    const auto* elementwise = std::get_if<Elementwise>(&operation);
    if (elementwise == nullptr || elementwise->source != id - 1 || elementwise->functions.size() != 1 ||
        dense.layers.empty() || dense.layers.back().activation) {
      return std::nullopt;
    }
    dense.layers.back().activation = elementwise->functions.front();
  }
  return dense.layers.empty() ? std::nullopt : std::optional(std::move(dense));
}

}  // namespace polycert
