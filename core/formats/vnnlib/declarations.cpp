#include "formats/vnnlib/declarations.hpp"

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>
#include <utility>

#include "formats/vnnlib/vnnlib_error.hpp"

namespace polycert::vnnlib {
namespace {

constexpr std::size_t max_rank = 32;
constexpr std::size_t max_name_length = 200;
constexpr const char* mixed_versions =
    "declare-network, from VNN-LIB 2.0, cannot be mixed with 1.0's declare-const; use one or the other";

std::optional<Index> whole_number(std::string_view digits) {
  Index number = 0;
  const char* const last = std::to_address(digits.end());
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, number);
  return error == std::errc{} && end == last ? std::optional(number) : std::nullopt;
}

/// VNN-LIB 1.0's X_0 or Y_12.
std::optional<Variable> scalar_named(std::string_view name) {
  if (name.size() < 3 || name[1] != '_' || (name[0] != 'X' && name[0] != 'Y')) return std::nullopt;
  // X_01 would be another variable than X_1.
  if (name[2] == '0' && name.size() > 3) return std::nullopt;
  const std::optional<Index> index = whole_number(name.substr(2));
  if (!index) return std::nullopt;
  return Variable{name[0] == 'X' ? Role::input : Role::output, *index};
}

std::string read_name(Scanner& scanner) {
  const std::size_t offset = scanner.offset();
  const std::string_view name = scanner.word("a name");
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto is_visible = [](char c) { return c > ' ' && c <= '~'; };
  if (!is_letter(name[0]) || !std::ranges::all_of(name, is_visible) || name.size() > max_name_length) {
    scanner.fail(offset, quoted(name) + " is not a name; start with a letter, and keep to 200 ASCII characters");
  }
  return std::string(name);
}

Index read_index(Scanner& scanner) {
  const std::size_t offset = scanner.offset();
  const std::string_view word = scanner.word("a whole number or \"]\"");
  const std::optional<Index> index = whole_number(word);
  if (!index) scanner.fail(offset, quoted(word) + " is not a size or an index; those are whole numbers from 0");
  scanner.accept(',');
  return *index;
}

Shape read_shape(Scanner& scanner) {
  Shape shape;
  scanner.expect('[');
  while (!scanner.accept(']')) {
    if (shape.size() == max_rank) scanner.fail(scanner.offset(), "a shape may have at most 32 dimensions");
    shape.push_back(read_index(scanner));
  }
  return shape;
}

std::string spell_list(const Shape& numbers) {
  std::string list;
  for (const Index number : numbers) list += (list.empty() ? "" : ",") + std::to_string(number);
  return '[' + list + ']';
}

double count_of(const Shape& shape) {
  double count = 1;
  for (const Index length : shape) count *= length;
  return count;
}

/// Whether the two number their elements alike: they differ only in dimensions of 1, or one is flat.
bool agree(Shape a, Shape b) {
  std::erase(a, 1);
  std::erase(b, 1);
  return count_of(a) == count_of(b) && (a == b || a.size() == 1 || b.size() == 1);
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

Index element_of(const VnnlibTensor& tensor, std::size_t offset, Scanner& scanner) {
  const auto refuse = [&] {
    scanner.fail(offset, tensor.name + " has shape " + spell_list(tensor.shape) +
                             "; give one index for each dimension, from 0 and below its size");
  };
  Index flat = 0;
  std::size_t rank = 0;
  if (scanner.accept('[')) {
    for (; !scanner.accept(']'); ++rank) {
      const Index index = read_index(scanner);
      if (rank == tensor.shape.size() || index >= tensor.shape[rank]) refuse();
      flat = (flat * tensor.shape[rank]) + index;
    }
  }
  if (rank != tensor.shape.size() && tensor.size != 1) refuse();
  return tensor.offset + flat;
}

}  // namespace

Declarations::Declarations(const Network& network) : omits_labels_(network.omits_labels) {
  const auto side_of = [](const char* noun, const char* name, Index size, const std::vector<Port>& ports) {
    return Side{.noun = noun,
                .size = size,
                .ports = ports.empty() ? std::vector<Port>{{name, {size}}} : ports,
                .tensors = {{.name = name, .element_type = "Real", .shape = {size}, .size = size}},
                .scalars = std::vector<bool>(size)};
  };
  inputs_ = side_of("input", "X", network.input_size(), network.inputs);
  outputs_ = side_of("output", "Y", network.output_size(), network.outputs);
}

void Declarations::read_version(Scanner& scanner) {
  const std::size_t offset = scanner.offset();
  const std::string_view word = scanner.word("a version, such as <2.0>");
  const std::string_view number = word.substr(word.starts_with('<') ? 1 : 0);
  if (!number.starts_with("1.") && !number.starts_with("2.")) {
    scanner.fail(offset, "VNN-LIB version " + quoted(word) + " is not supported; use 1.0 or 2.0");
  }
}

void Declarations::read_scalar(Scanner& scanner, bool is_function) {
  const std::size_t offset = scanner.offset();
  if (version() == 2) scanner.fail(offset, mixed_versions);
  const std::string_view name = scanner.word("a name");
  const std::optional<Variable> variable = scalar_named(name);
  if (!variable) {
    scanner.fail(offset, quoted(name) + " is neither an input nor an output; name the flattened inputs X_0, X_1, ... " +
                             "and the outputs Y_0, Y_1, ...");
  }
  Side& declared = side(variable->role);
  if (variable->index >= declared.size) {
    scanner.fail(offset, std::string(name) + " is declared, but the network has only " +
                             counted(declared.size, declared.noun) + "; is the property for another network?");
  }
  if (is_function) {
    scanner.expect('(');
    scanner.expect(')');
  }
  const std::size_t sort_offset = scanner.offset();
  if (const std::string_view sort = scanner.word("\"Real\""); sort != "Real") {
    scanner.fail(sort_offset, "variables of sort " + quoted(sort) + " are not supported; declare them Real");
  }
  declared.scalars[variable->index] = true;
  has_scalars_ = true;
}

void Declarations::read_network(Scanner& scanner) {
  const std::size_t offset = scanner.offset();
  if (has_scalars_) scanner.fail(offset, mixed_versions);
  if (version() == 2) scanner.fail(offset, "a second network is declared; only properties of one are supported");
  network_name_ = read_name(scanner);
  inputs_.tensors.clear();
  outputs_.tensors.clear();
  while (scanner.accept('(')) read_tensor(scanner);

  for (const Side* declared : {&inputs_, &outputs_}) {
    if (declared->tensors.size() == declared->ports.size()) continue;
    scanner.fail(offset, "the property declares " + counted(declared->tensors.size(), declared->noun + " tensor") +
                             ", but the network has " + std::to_string(declared->ports.size()));
  }
}

void Declarations::read_tensor(Scanner& scanner) {
  const std::size_t keyword_offset = scanner.offset();
  const std::string_view keyword = scanner.word("\"declare-input\" or \"declare-output\"");
  const bool is_hidden = keyword == "declare-hidden";
  if (!is_hidden && keyword != "declare-input" && keyword != "declare-output") {
    scanner.fail(keyword_offset, quoted(keyword) + " is not supported in declare-network; declare inputs and outputs");
  }
  const Role role = keyword == "declare-input" ? Role::input : Role::output;

  const std::size_t offset = scanner.offset();
  VnnlibTensor tensor;
  tensor.name = read_name(scanner);
  if (!names_.emplace(tensor.name, Meaning{role, side(role).tensors.size(), is_hidden}).second) {
    scanner.fail(offset, tensor.name + " is declared twice");
  }
  if (is_hidden) {
    scanner.skip_list();
    return;
  }

  const std::size_t type_offset = scanner.offset();
  const std::string_view type = scanner.word("an element type");
  if (type != "Real" && type != "real" && type != "float32" && type != "float64") {
    scanner.fail(type_offset, "elements of type " + quoted(type) + " are not supported; use Real, float32 or float64");
  }
  if (type == "float32") precision_ = Precision::of<float>();
  if (type == "float64" && precision_.is_exact()) precision_ = Precision::of<double>();
  tensor.element_type = type;
  tensor.shape = read_shape(scanner);
  bind(side(role), std::move(tensor), scanner, offset);
  if (scanner.accept(')')) return;
  const std::size_t extra_offset = scanner.offset();
  scanner.fail(extra_offset, quoted(scanner.word("\")\"")) + " after a shape is not VNN-LIB 2.0 and is not supported");
}

/// Gives `tensor` the network's next port, or the one whose name follows in quotes.
void Declarations::bind(Side& side, VnnlibTensor tensor, Scanner& scanner, std::size_t offset) {
  if (side.tensors.size() == side.ports.size()) {
    scanner.fail(offset, tensor.name + " is declared, but the network has only " +
                             counted(side.ports.size(), side.noun + " tensor"));
  }
  auto port = side.ports.begin() + std::ssize(side.tensors);
  if (scanner.peek() == '"') {
    const std::string_view name = scanner.string();
    port = std::ranges::find(side.ports, name, &Port::name);
    if (port == side.ports.end()) scanner.fail(offset, "the network has no " + side.noun + " named " + quoted(name));
  }
  const std::string port_name = "the network's " + side.noun + ' ' + quoted(port->name);
  if (!agree(tensor.shape, port->shape)) {
    scanner.fail(offset, tensor.name + " has shape " + spell_list(tensor.shape) + ", but " + port_name + " has shape " +
                             spell_list(port->shape));
  }
  const std::string port_type = port->is_double ? "float64" : "float32";
  if (tensor.element_type.starts_with("float") && tensor.element_type != port_type) {
    scanner.fail(offset, tensor.name + " is " + tensor.element_type + ", but " + port_name + " is " + port_type +
                             "; declare it " + port_type + " or real");
  }
  tensor.size = static_cast<Index>(count_of(port->shape));
  for (auto earlier = side.ports.begin(); earlier != port; ++earlier) {
    tensor.offset += static_cast<Index>(count_of(earlier->shape));
  }
  if (std::ranges::contains(side.tensors, tensor.offset, &VnnlibTensor::offset)) {
    scanner.fail(offset, port_name + " is declared twice");
  }
  side.tensors.push_back(std::move(tensor));
}

void Declarations::require_complete() const {
  if (version() == 2) return;
  if (!has_scalars_) throw VnnlibError("the text declares no variables, so it is not a VNN-LIB property");
  const auto require_all = [](const Side& declared, const char* advice) {
    const auto count = static_cast<std::size_t>(std::ranges::count(declared.scalars, true));
    if (count == declared.size) return;
    throw VnnlibError("the property declares " + counted(count, declared.noun) + ", but the network has " +
                      std::to_string(declared.size) + advice);
  };
  require_all(inputs_, "; is it for another network?");
  // Otherwise a Y_0 that was meant as the label would be read as the first score.
  if (omits_labels_) require_all(outputs_, ", not counting its label, which cannot be constrained; declare them all");
}

Variable Declarations::resolve(std::string_view name, std::size_t offset, Scanner& scanner) const {
  if (has_scalars_) {
    const std::optional<Variable> variable = scalar_named(name);
    if (variable && variable->index < size(variable->role) && side(variable->role).scalars[variable->index]) {
      return *variable;
    }
  }
  const auto found = names_.find(name);
  if (found == names_.end()) scanner.fail(offset, quoted(name) + " is neither a number nor a declared variable");
  const auto [role, tensor, is_hidden] = found->second;
  if (is_hidden) {
    scanner.fail(offset, quoted(name) + " is a hidden node, which cannot be constrained; export it as an output");
  }
  return {role, element_of(side(role).tensors[tensor], offset, scanner)};
}

std::string Declarations::spell(Variable variable) const {
  const VnnlibTensor& tensor = *std::ranges::find_if(tensors(variable.role), [&](const VnnlibTensor& candidate) {
    return variable.index >= candidate.offset && variable.index - candidate.offset < candidate.size;
  });
  Index rest = variable.index - tensor.offset;
  if (version() == 1) return tensor.name + '_' + std::to_string(rest);
  Shape indices(tensor.shape.size());
  for (std::size_t k = indices.size(); k-- > 0; rest /= tensor.shape[k]) indices[k] = rest % tensor.shape[k];
  return indices.empty() ? tensor.name : tensor.name + spell_list(indices);
}

}  // namespace polycert::vnnlib
