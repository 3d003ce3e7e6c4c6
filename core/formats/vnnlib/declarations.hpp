#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/vnnlib/scanner.hpp"
#include "formats/vnnlib/vnnlib_tensor.hpp"

namespace polycert::vnnlib {

enum class Role : std::uint8_t { input, output };

/// An element of the network's flat input or output.
struct Variable {
  Role role = Role::input;
  Index index = 0;
};

/// The names that a property declares, checked against the network as they are read.
/// Each `read_` function takes the arguments of a command, without the parenthesis that closes it.
class Declarations {
 public:
  explicit Declarations(const Network& network);

  static void read_version(Scanner& scanner);
  /// VNN-LIB 1.0's declare-const, or declare-fun.
  void read_scalar(Scanner& scanner, bool is_function);
  /// VNN-LIB 2.0's declare-network.
  void read_network(Scanner& scanner);
  /// Throws unless all of the network's inputs have been declared.
  void require_complete() const;

  /// The variable that `name`, found at `offset`, stands for with any indices that follow it.
  [[nodiscard]] Variable resolve(std::string_view name, std::size_t offset, Scanner& scanner) const;
  /// As the property would write it.
  [[nodiscard]] std::string spell(Variable variable) const;

  [[nodiscard]] unsigned version() const { return network_name_.empty() ? 1 : 2; }
  [[nodiscard]] const std::string& network_name() const { return network_name_; }
  [[nodiscard]] const std::vector<VnnlibTensor>& tensors(Role role) const { return side(role).tensors; }
  [[nodiscard]] Index size(Role role) const { return side(role).size; }
  /// Of the narrowest declared element type.
  [[nodiscard]] Precision precision() const { return precision_; }

 private:
  /// The inputs, or the outputs.
  struct Side {
    std::string noun;
    Index size = 0;
    std::vector<Port> ports;
    std::vector<VnnlibTensor> tensors;
    std::vector<bool> scalars;  ///< Which of them 1.0 has declared.
  };
  struct Meaning {
    Role role = Role::input;
    std::size_t tensor = 0;
    bool is_hidden = false;
  };

  [[nodiscard]] const Side& side(Role role) const { return role == Role::input ? inputs_ : outputs_; }
  [[nodiscard]] Side& side(Role role) { return role == Role::input ? inputs_ : outputs_; }

  void read_tensor(Scanner& scanner);
  static void bind(Side& side, VnnlibTensor tensor, Scanner& scanner, std::size_t offset);

  Side inputs_;
  Side outputs_;
  std::string network_name_;
  std::map<std::string, Meaning, std::less<>> names_;
  bool has_scalars_ = false;
  Precision precision_ = Precision::exact();
  bool omits_labels_;
};

}  // namespace polycert::vnnlib
