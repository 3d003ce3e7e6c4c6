#include "formats/onnx/proto.hpp"

#include <algorithm>

#include "formats/onnx/fields.hpp"
#include "formats/onnx/limits.hpp"
#include "formats/onnx/other_formats.hpp"
#include "formats/onnx/refuse.hpp"

namespace polycert::onnx {
namespace {

/// Protobuf merges a message that is given twice. No exporter writes that, so it is not guessed at.
void require_first(bool seen) { Fields::require(!seen); }

void parse_external_entry(std::string_view message, StoredTensor& tensor) {
  std::string_view key;
  std::string_view value;
  for (Fields fields(message); fields.next();) {
    if (fields.tag() == field::entry::key)
      key = fields.bytes();
    else if (fields.tag() == field::entry::value)
      value = fields.bytes();
  }
  if (key == "location") tensor.location = value;
  if (key == "offset") tensor.offset = value;
  if (key == "length") tensor.length = value;
}

StoredTensor parse_tensor(std::string_view message) {
  StoredTensor tensor;
  tensor.message = message;
  bool external = false;
  for (Fields fields(message); fields.next();) {
    switch (fields.tag()) {
      case field::tensor::name:
        tensor.name = fields.bytes();
        break;
      case field::tensor::external:
        parse_external_entry(fields.bytes(), tensor);
        break;
      case field::tensor::data_location:
        external = fields.integer() == 1;
        break;
      default:
        break;
    }
  }
  if (!external) tensor.location.reset();
  return tensor;
}

ValueInfo::Dimension parse_dimension(std::string_view message) {
  ValueInfo::Dimension dimension;
  for (Fields fields(message); fields.next();) {
    if (fields.tag() == field::dimension::size)
      dimension = {.size = fields.integer(), .name = {}};
    else if (fields.tag() == field::dimension::name)
      dimension = {.name = fields.bytes()};
  }
  return dimension;
}

/// Counts what it keeps, since a two-byte entry in the file becomes a far larger one in memory.
class Parser {
 public:
  Graph model(std::string_view message) {
    std::optional<std::string_view> graph_message;
    std::optional<std::int64_t> version;
    for (Fields fields(message); fields.next();) {
      if (fields.tag() == field::model::graph) {
        require_first(graph_message.has_value());
        graph_message = fields.bytes();
      } else if (fields.tag() == field::model::opset) {
        if (const auto standard = standard_opset(fields.bytes())) version = standard;
      }
    }
    if (!graph_message) refuse("this is not an ONNX model, or it is cut short: it has no graph");
    if (!version) refuse("the model names no ONNX opset; it may be cut short");
    Graph result = graph(*graph_message, 0);
    result.opset = *version;
    return result;
  }

 private:
  template <class T>
  void keep(std::vector<T>& list, T entry) {
    if (++entries_ > limits::entries) {
      refuse("the model has more than ", limits::entries, " nodes, names and attribute values, which is the limit");
    }
    list.push_back(std::move(entry));
  }

  static std::optional<std::int64_t> standard_opset(std::string_view message) {
    std::string_view domain;
    std::int64_t version = 0;
    for (Fields fields(message); fields.next();) {
      if (fields.tag() == field::opset::domain)
        domain = fields.bytes();
      else if (fields.tag() == field::opset::version)
        version = fields.integer();
    }
    return domain.empty() || domain == "ai.onnx" ? std::optional(version) : std::nullopt;
  }

  void add_node(Graph& outer, NodeProto added, std::uint64_t depth) {
    added.in_branch = depth > 0;
    if (added.type == "If" && added.domain.empty()) {
      if (depth == limits::nesting)
        refuse("the model nests If more than ", limits::nesting, " deep, which is the limit");
      Fields::require(added.inputs.size() == 1);
      for (const std::string_view name : {"then_branch", "else_branch"}) {
        const auto found = std::ranges::find(added.attributes, name, &Attribute::name);
        Fields::require(found != added.attributes.end());
        Graph branch = graph(found->graph, depth + 1);
        Fields::require(branch.inputs.empty() && branch.outputs.size() == added.outputs.size());
        std::ranges::move(branch.nodes, std::back_inserter(outer.nodes));
        std::ranges::move(branch.initializers, std::back_inserter(outer.initializers));
        for (const ValueInfo& output : branch.outputs) added.inputs.push_back(output.name);
      }
    }
    keep(outer.nodes, std::move(added));
  }

  Graph graph(std::string_view message, std::uint64_t depth) {
    Graph result;
    for (Fields fields(message); fields.next();) {
      switch (fields.tag()) {
        case field::graph::node:
          add_node(result, node(fields.bytes()), depth);
          break;
        case field::graph::initializer:
          keep(result.initializers, parse_tensor(fields.bytes()));
          break;
        case field::graph::input:
          keep(result.inputs, value_info(fields.bytes()));
          break;
        case field::graph::output:
          keep(result.outputs, value_info(fields.bytes()));
          break;
        case field::graph::sparse_initializer:
          refuse("the model has sparse initializers; export dense weights");
        default:
          break;
      }
    }
    return result;
  }

  NodeProto node(std::string_view message) {
    NodeProto result;
    for (Fields fields(message); fields.next();) {
      switch (fields.tag()) {
        case field::node::input:
          keep(result.inputs, fields.bytes());
          break;
        case field::node::output:
          keep(result.outputs, fields.bytes());
          break;
        case field::node::name:
          result.name = fields.bytes();
          break;
        case field::node::type:
          result.type = fields.bytes();
          break;
        case field::node::attribute:
          keep(result.attributes, attribute(fields.bytes()));
          break;
        case field::node::domain:
          result.domain = fields.bytes();
          break;
        default:
          break;
      }
    }
    if (result.domain == "ai.onnx") result.domain = {};
    if (result.name.empty() && !result.outputs.empty()) result.name = result.outputs.front();
    return result;
  }

  Attribute attribute(std::string_view message) {
    using Kind = Attribute::Kind;
    Attribute result;
    for (Fields fields(message); fields.next();) {
      switch (fields.tag()) {
        case field::attribute::name:
          result.name = fields.bytes();
          break;
        case field::attribute::real:
          result.real = fields.real();
          break;
        case field::attribute::integer:
          result.integer = fields.integer();
          break;
        case field::attribute::text:
          result.text = fields.bytes();
          break;
        case field::attribute::graph:
          result.graph = fields.bytes();
          break;
        case field::attribute::reals:
          fields.floats([&](float x) { keep(result.reals, x); });
          break;
        case field::attribute::integers:
          fields.integers([&](std::int64_t x) { keep(result.integers, x); });
          break;
        case field::attribute::tensor:
          require_first(result.tensor.has_value());
          result.tensor = parse_tensor(fields.bytes());
          break;
        case field::attribute::kind: {
          const std::int64_t kind = fields.integer();
          result.kind = kind > 0 && kind <= static_cast<int>(Kind::integers) ? static_cast<Kind>(kind) : Kind::other;
          break;
        }
        default:
          break;
      }
    }
    return result;
  }

  ValueInfo value_info(std::string_view message) {
    ValueInfo result;
    for (Fields fields(message); fields.next();) {
      if (fields.tag() == field::value_info::name) {
        result.name = fields.bytes();
      } else if (fields.tag() == field::value_info::type) {
        for (Fields type(fields.bytes()); type.next();) {
          if (type.tag() == field::type::tensor) tensor_type(type.bytes(), result);
        }
      }
    }
    return result;
  }

  void tensor_type(std::string_view message, ValueInfo& info) {
    for (Fields fields(message); fields.next();) {
      if (fields.tag() == field::tensor_type::element) {
        info.type = fields.integer();
      } else if (fields.tag() == field::tensor_type::shape) {
        require_first(info.shape.has_value());
        auto& dimensions = info.shape.emplace();
        for (Fields shape(fields.bytes()); shape.next();) {
          if (shape.tag() == field::shape::dimension) keep(dimensions, parse_dimension(shape.bytes()));
        }
      }
    }
  }

  std::uint64_t entries_ = 0;
};

}  // namespace

Graph parse_model(std::span<const std::byte> model) {
  const std::string_view bytes(reinterpret_cast<const char*>(model.data()), model.size());
  refuse_other_formats(bytes);
  try {
    return Parser().model(bytes);
  } catch (const protozero::exception&) {
    // Every exporter writes the IR version first.
    if (bytes.starts_with('\x08')) refuse("the ONNX file is cut short or damaged; copy or export it again");
    refuse("this is not an ONNX model");
  }
}

}  // namespace polycert::onnx
