#include "formats/onnx/read_onnx.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "formats/onnx/faults.hpp"
#include "formats/onnx/idioms.hpp"
#include "formats/onnx/limits.hpp"
#include "formats/onnx/operator_table.hpp"
#include "formats/onnx/other_formats.hpp"
#include "formats/onnx/schedule.hpp"
#include "formats/onnx/simplify.hpp"
#include "formats/onnx/views.hpp"

namespace polycert::onnx {
namespace {

Shape input_shape(const ValueInfo& input) {
  if (!input.shape) refuse("has no shape; export with an example input");
  Integers dimensions;
  for (const auto& [size, name] : *input.shape) {
    if (size <= 0 && !dimensions.empty()) {
      refuse("leaves the size of axis ", dimensions.size(), name.empty() ? "" : sentence(" (", quote(name), ")"),
             " open; only the batch may be symbolic, so export with the other sizes fixed");
    }
    dimensions.push_back(std::max<std::int64_t>(size, 1));
  }
  return checked_shape(dimensions);
}

bool is_everywhere(const Operation& operation, Activation::Kind kind) {
  const auto* layer = std::get_if<Elementwise>(&operation);
  return layer != nullptr && layer->functions.size() == 1 && layer->functions.front().kind == kind;
}

/// The layer before a final function that keeps the outputs' order.
LayerId scores_behind(const std::vector<Layer>& layers, LayerId output) {
  const Operation* last = &layers[output].operation;
  if (is_everywhere(*last, Activation::Kind::log)) last = &layers[std::get<Elementwise>(*last).source].operation;
  if (is_everywhere(*last, Activation::Kind::sigmoid)) return std::get<Elementwise>(*last).source;
  const auto* softmax = std::get_if<Softmax>(last);
  return softmax != nullptr && softmax->classes == layers[output].size ? softmax->source : output;
}

/// Walks the graph once, keeping each named tensor until its last use.
class Reader {
 public:
  Reader(const Graph& graph, const WeightFiles& files, std::uint64_t allowance)
      : graph_(&graph), files_(&files), builder_(allowance) {}

  Network read() {
    const auto nodes = schedule(*graph_);
    for (const StoredTensor& initializer : graph_->initializers) values_[initializer.name].stored = &initializer;
    for (const ValueInfo& output : graph_->outputs) ++values_[output.name].uses;
    for (const NodeProto* node : nodes) {
      for (const std::string_view name : node->inputs) ++values_[name].uses;
    }
    read_inputs();
    Faults faults;
    for (const NodeProto* node : nodes) {
      try {
        lower(*node);
      } catch (const InputError& error) {
        faults.add(*node, error.what());
      }
    }
    faults.refuse_if_fatal();
    network_.output = read_outputs();
    network_.layers = builder_.take_layers();
    network_.scores = scores_behind(network_.layers, network_.output);
    network_.runs_in_double = !uses_float32_;
    simplify(network_);
    return std::move(network_);
  }

 private:
  struct Value {
    const StoredTensor* stored = nullptr;
    std::optional<Tensor> tensor;
    Index uses = 0;
  };

  /// Nothing if the node that makes the tensor has failed.
  std::optional<Tensor> use(std::string_view name) {
    Value& value = values_[name];
    if (!value.tensor && value.stored != nullptr) value.tensor = decode(*value.stored, *files_);
    if (value.tensor) builder_.spend(value.tensor->size());
    return --value.uses == 0 ? std::exchange(value.tensor, std::nullopt) : value.tensor;
  }

  void read_inputs() {
    std::vector<std::pair<std::string_view, Type>> inputs;
    std::int64_t total = 0;
    for (const ValueInfo& input : graph_->inputs) {
      if (values_[input.name].stored != nullptr) continue;
      try {
        const Type type = type_numbered(input.type);
        if (!is_floating(type)) refuse("holds integers; export the part of the model that reads floats");
        network_.inputs.push_back(
            {.name = printable(input.name), .shape = input_shape(input), .is_double = type == Type::float64});
        inputs.emplace_back(input.name, type);
        total += product(network_.inputs.back().shape);
        checked_shape({total});
      } catch (const InputError& error) {
        refuse("input ", quote(input.name), " ", error.what());
      }
    }
    if (inputs.empty()) refuse("the model has no input");
    const bool single = inputs.size() == 1;
    builder_.begin_node(single ? inputs.front().first : "inputs", "Input");
    builder_.add(Input{}, single ? network_.inputs.front().shape : checked_shape({total}), Type::float32);
    Index next = 0;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const auto [name, type] = inputs[i];
      if (name.empty() || values_[name].tensor)
        refuse("the model has two inputs named ", quote(name), ", or one unnamed");
      uses_float32_ = uses_float32_ || type == Type::float32;
      values_[name].tensor = Tensor::generate(network_.inputs[i].shape, type,
                                              [&](Index) { return Element{.layer = 0, .neuron = next++}; });
    }
  }

  void lower(const NodeProto& proto) {
    const Operator& row = operator_for(proto);
    std::vector<std::optional<Tensor>> inputs;
    bool follows_a_fault = false;
    for (const std::string_view name : proto.inputs) {
      inputs.push_back(name.empty() ? std::nullopt : use(name));
      const bool may_be_untaken = proto.type == "If" && inputs.size() > 1;
      follows_a_fault = follows_a_fault || (!name.empty() && !inputs.back() && !may_be_untaken);
    }
    builder_.begin_node(proto.name, proto.type);
    const Node node(proto, std::move(inputs), graph_->opset, builder_, *files_);
    if (row.check_mode != nullptr) row.check_mode(node);
    // A node may do much work before it fails, so after many failures only the quick checks above go on.
    constexpr Index most_failures = 64;
    if (follows_a_fault || unfinished_ == most_failures) return;
    ++unfinished_;
    const auto results = std::visit([&](auto function) { return std::vector<Tensor>{function(node)}; }, row.lower);
    --unfinished_;
    for (std::size_t i = 0; i < proto.outputs.size(); ++i) {
      Value& value = values_[proto.outputs[i]];
      if (proto.outputs[i].empty() || value.uses == 0) continue;
      if (i >= results.size()) refuse("is not supported when its output ", i + 1, " is used");
      builder_.spend(results[i].size());
      uses_float32_ = uses_float32_ || (!results[i].is_constant() && results[i].type() == Type::float32);
      value.tensor = results[i];
    }
  }

  LayerId read_outputs() {
    if (graph_->outputs.empty()) refuse("the model has no output");
    try {
      std::vector<Tensor> parts;
      for (const ValueInfo& output : graph_->outputs) {
        const auto tensor = use(output.name);
        if (!tensor) refuse(quote(output.name), " is never computed");
        network_.outputs.push_back(
            {.name = printable(output.name), .shape = tensor->shape(), .is_double = tensor->type() == Type::float64});
        parts.push_back(tensor->reshaped({tensor->size()}));
      }
      const bool single = parts.size() == 1;
      builder_.begin_node(single ? graph_->outputs.front().name : "outputs", "Gather");
      const Tensor all = single ? parts.front().reshaped(network_.outputs.front().shape) : concatenate(parts, 0);
      return output_layer(all);
    } catch (const InputError& error) {
      refuse("the model's output ", error.what());
    }
  }

  LayerId output_layer(const Tensor& all) {
    if (const auto whole = builder_.whole_layer(all); whole && *whole != 0) return *whole;
    const auto id = Builder::only_layer(all);
    if (!id || !is_everywhere(builder_.layer(*id).operation, Activation::Kind::sigmoid))
      return builder_.copy(all)[0].layer;
    // Rearranging before a final sigmoid, and not after it, leaves a layer of scores in the outputs' order.
    const Layer last = builder_.layer(*id);
    Elementwise sigmoid = std::get<Elementwise>(last.operation);
    sigmoid.source = builder_.materialise(Tensor::generate(
        all.shape(), all.type(), [&](Index i) { return Element{.layer = sigmoid.source, .neuron = all[i].neuron}; }));
    builder_.begin_node(last.name, last.type);
    return builder_.add(std::move(sigmoid), all.shape(), all.type())[0].layer;
  }

  const Graph* graph_;
  const WeightFiles* files_;
  Builder builder_;
  std::map<std::string_view, Value> values_;
  Network network_;
  bool uses_float32_ = false;
  Index unfinished_ = 0;
};

void check_size(std::uint64_t bytes) {
  if (bytes <= limits::file_bytes) return;
  refuse("the model takes ", bytes >> 20U, " MiB; the limit is ", limits::file_bytes >> 20U, " MiB");
}

std::vector<std::string> file_names(const Graph& graph) {
  std::set<std::string_view> names;
  for (const StoredTensor& tensor : graph.initializers) {
    if (tensor.location) names.insert(checked_location(tensor));
  }
  for (const NodeProto& node : graph.nodes) {
    for (const Attribute& attribute : node.attributes) {
      if (attribute.tensor && attribute.tensor->location) names.insert(checked_location(*attribute.tensor));
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace
}  // namespace polycert::onnx

namespace polycert {

Network read_onnx(std::span<const std::byte> model, const WeightFiles& files) {
  using namespace onnx;
  std::uint64_t bytes = model.size();
  for (const auto& [name, contents] : files) bytes += contents.size();
  check_size(bytes);
  Graph graph = parse_model(model);
  join_softplus(graph);
  mark_variances(graph);
  const bool omits_labels = drop_label(graph);
  if (graph.opset < limits::oldest_opset || graph.opset > limits::newest_opset) {
    refuse("the model uses opset ", graph.opset, "; export with an opset from ", limits::oldest_opset, " to ",
           limits::newest_opset);
  }
  for (const std::string& name : file_names(graph)) {
    const auto file = files.find(name);
    if (file == files.end()) refuse("the model keeps its weights in ", quote(name), "; supply that file with it");
    refuse_placeholder({reinterpret_cast<const char*>(file->second.data()), file->second.size()}, quote(name),
                       "the model's weights");
  }
  const std::uint64_t allowance = limits::expansion + (limits::expansion_per_byte * bytes);
  try {
    Network network = Reader(graph, files, allowance).read();
    network.omits_labels = omits_labels;
    return network;
  } catch (const ExpansionExceeded&) {
    refuse("the model expands to more than ", allowance, " elements and connections, the limit for a file of its size");
  }
}

std::vector<std::string> weight_file_names(std::span<const std::byte> model) {
  onnx::check_size(model.size());
  return onnx::file_names(onnx::parse_model(model));
}

}  // namespace polycert
