#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "network/linear_map.hpp"
#include "numeric/interval.hpp"

namespace polycert::vnnlib {

inline constexpr unsigned offset_bits = 27;
inline constexpr std::size_t max_text_bytes = (std::size_t{1} << offset_bits) - 1;
inline constexpr std::size_t max_nodes = 32'000'000;
inline constexpr unsigned max_nesting = 1000;

using NodeId = std::uint32_t;

enum class Op : std::uint8_t {
  exact_number,    ///< A literal that is a double.
  rounded_number,  ///< A literal that lies strictly between two doubles.
  input,
  output,
  sum,
  difference,
  product,
  quotient,
  at_most,
  less,
  at_least,
  greater,
  equal,
  unequal,
  all,
  any,
  negation,
  implication,
};

constexpr bool is_number(Op op) { return op <= Op::rounded_number; }
constexpr bool is_leaf(Op op) { return op <= Op::output; }
constexpr bool is_arithmetic(Op op) { return op <= Op::quotient; }
constexpr bool is_comparison(Op op) { return op >= Op::at_most && op <= Op::unequal; }

/// The comparison that holds exactly when `op` does not.
constexpr Op opposite(Op op) {
  switch (op) {
    case Op::at_most:
      return Op::greater;
    case Op::less:
      return Op::at_least;
    case Op::at_least:
      return Op::less;
    case Op::greater:
      return Op::at_most;
    case Op::equal:
      return Op::unequal;
    default:
      return Op::equal;
  }
}

/// Packed, since a large property has millions.
struct Node {
  std::uint32_t offset : offset_bits;  ///< Where it starts in the text.
  std::uint32_t code : 5;
  /// A literal's place in `Syntax::numbers`, a variable's flat index, or the node after an operator's operands.
  std::uint32_t payload : 31;
  std::uint32_t has_variables : 1;

  [[nodiscard]] Op op() const { return static_cast<Op>(code); }
};

/// The assertions as written, each operator followed by its operands. Node 0 is their conjunction.
struct Syntax {
  std::string text;
  std::vector<Node> nodes;
  std::vector<double> numbers;  ///< Each rounded to nearest.

  /// The node that follows `id` and its operands.
  [[nodiscard]] NodeId after(NodeId id) const { return is_leaf(nodes[id].op()) ? id + 1 : nodes[id].payload; }

  /// Whether `left` or the operand after it names an output.
  [[nodiscard]] bool compares_outputs(NodeId left) const {
    return std::ranges::contains(std::span(nodes).subspan(left, after(after(left)) - left), Op::output, &Node::op);
  }

  [[nodiscard]] Interval enclosure(NodeId number) const {
    const double nearest = numbers[nodes[number].payload];
    return nodes[number].op() == Op::exact_number ? Interval::point(nearest) : Interval::around(nearest);
  }
};

}  // namespace polycert::vnnlib
