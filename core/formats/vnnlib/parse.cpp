#include "formats/vnnlib/parse.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/vnnlib/exact_number.hpp"
#include "formats/vnnlib/vnnlib_error.hpp"

namespace polycert::vnnlib {
namespace {

/// Enough to write any double out in full.
constexpr std::size_t max_literal_length = 1100;

struct Operator {
  std::string_view word;
  Op op;
  std::size_t fewest;
  std::size_t most = max_nodes;
};

constexpr std::array operators{
    Operator{"<=", Op::at_most, 2},      Operator{">=", Op::at_least, 2},
    Operator{"and", Op::all, 1},         Operator{"or", Op::any, 1},
    Operator{"*", Op::product, 1},       Operator{"+", Op::sum, 1},
    Operator{"-", Op::difference, 1},    Operator{"/", Op::quotient, 2},
    Operator{"<", Op::less, 2},          Operator{">", Op::greater, 2},
    Operator{"=", Op::equal, 2},         Operator{"==", Op::equal, 2},
    Operator{"!=", Op::unequal, 2, 2},   Operator{"distinct", Op::unequal, 2, 2},
    Operator{"not", Op::negation, 1, 1}, Operator{"=>", Op::implication, 2},
};

/// SMT-LIB commands that ask a solver for something and leave the assertions as they are.
constexpr auto solver_commands = std::to_array<std::string_view>(
    {"set-logic", "set-info", "set-option", "check-sat", "get-model", "get-value", "exit"});

bool looks_like_number(std::string_view word) {
  const char first = word.size() > 1 && (word[0] == '-' || word[0] == '+') ? word[1] : word[0];
  return (first >= '0' && first <= '9') || first == '.';
}

Node node_of(Op op, std::size_t offset, std::size_t payload, bool has_variables) {
  return {static_cast<std::uint32_t>(offset), std::to_underlying(op), static_cast<std::uint32_t>(payload),
          has_variables ? 1U : 0U};
}

class Parser {
 public:
  Parser(Syntax& syntax, Declarations& declarations)
      : syntax_(&syntax), declarations_(&declarations), scanner_(syntax.text) {}

  void read_commands() {
    add(Op::all, 0, 0);
    while (!scanner_.at_end()) {
      if (scanner_.peek() == ')') scanner_.fail(scanner_.offset(), "this \")\" closes nothing");
      if (!scanner_.accept('(')) scanner_.fail_expecting("a VNN-LIB command, such as (declare-const X_0 Real)");
      read_command();
    }
    syntax_->nodes[0].payload = syntax_->nodes.size();
    declarations_->require_complete();
  }

 private:
  enum class Sort : std::uint8_t { number, condition };

  void read_command() {
    const std::size_t offset = scanner_.offset();
    const std::string_view command = scanner_.word("a command, such as \"assert\"");
    if (command == "assert") {
      read_expression(Sort::condition, 0);
    } else if (command == "declare-const" || command == "declare-fun") {
      declarations_->read_scalar(scanner_, command == "declare-fun");
    } else if (command == "declare-network") {
      declarations_->read_network(scanner_);
    } else if (command == "vnnlib-version") {
      Declarations::read_version(scanner_);
    } else if (std::ranges::contains(solver_commands, command)) {
      scanner_.skip_list();
      return;
    } else {
      scanner_.fail(offset, "the command " + quoted(command) + " is not supported; use declarations and \"assert\"");
    }
    scanner_.expect(')');
  }

  /// Returns whether it has variables.
  bool read_expression(Sort sort, unsigned depth) {
    const std::size_t offset = scanner_.offset();
    if (!scanner_.accept('(')) return sort == Sort::number ? read_leaf() : read_truth_value();

    const Operator& found = read_operator(sort, depth);
    const std::size_t id = syntax_->nodes.size();
    add(found.op, offset, 0);
    const Sort operands = found.op < Op::all ? Sort::number : Sort::condition;
    std::size_t count = 0;
    bool has_variables = false;
    for (; !scanner_.accept(')'); ++count) has_variables |= read_expression(operands, depth + 1);
    if (count < found.fewest || count > found.most) refuse_count(found, count, offset);
    syntax_->nodes[id] = node_of(found.op, offset, syntax_->nodes.size(), has_variables);
    return has_variables;
  }

  const Operator& read_operator(Sort sort, unsigned depth) {
    const std::size_t offset = scanner_.offset();
    const std::string_view word = scanner_.word("an operator");
    for (const Operator& known : operators) {
      // Comparing a character at a time beats a call of memcmp on words this short.
      if (!std::ranges::equal(known.word, word, [](char a, char b) { return a == b; })) continue;
      if (is_arithmetic(known.op) == (sort == Sort::number) && depth < max_nesting) return known;
    }
    refuse_operator(word, sort, depth, offset);
  }

  // The refusals stand apart so that their strings stay off the stack of the recursion.
  [[noreturn, gnu::noinline]] void refuse_operator(std::string_view word, Sort sort, unsigned depth,
                                                   std::size_t offset) const {
    if (depth == max_nesting) {
      scanner_.fail(offset, "expressions may nest only " + std::to_string(max_nesting) +
                                " deep; give \"and\", \"or\" and \"+\" many operands instead");
    }
    if (word == "assert") scanner_.fail(offset, "\"assert\" stands inside another assertion; is a \")\" missing?");
    scanner_.fail(offset, quoted(word) + (sort == Sort::number
                                              ? " is not an operator on numbers; use +, -, * or /"
                                              : " is not a condition; use <=, >=, <, >, =, !=, and, or, not or =>"));
  }

  [[noreturn, gnu::noinline]] void refuse_count(const Operator& found, std::size_t count, std::size_t offset) const {
    scanner_.fail(offset, quoted(found.word) + " takes " + (found.most > found.fewest ? "at least " : "") +
                              std::to_string(found.fewest) + (found.fewest == 1 ? " operand" : " operands") +
                              ", but has " + std::to_string(count));
  }

  bool read_truth_value() {
    constexpr const char* wanted = "a condition, such as (<= X_0 1)";
    const std::size_t offset = scanner_.offset();
    const std::string_view word = word_at(syntax_->text, offset);
    if (word != "true" && word != "false") scanner_.fail_expecting(wanted);
    scanner_.word(wanted);
    add(word == "true" ? Op::all : Op::any, offset, syntax_->nodes.size() + 1);
    return false;
  }

  bool read_leaf() {
    const std::size_t offset = scanner_.offset();
    const std::string_view word = scanner_.word("a number or a variable");
    if (looks_like_number(word)) {
      add_number(word, offset);
      return false;
    }
    const Variable variable = declarations_->resolve(word, offset, scanner_);
    add(variable.role == Role::input ? Op::input : Op::output, offset, variable.index);
    return true;
  }

  void add_number(std::string_view literal, std::size_t offset) {
    const char* const first = literal.data() + (literal[0] == '+' ? 1 : 0);
    const char* const last = literal.data() + literal.size();
    double nearest = 0;
    const auto [end, error] = fast_float::from_chars(first, last, nearest);
    if (end != last) scanner_.fail(offset, quoted(literal) + " is not a number");
    if (error != std::errc{}) scanner_.fail(offset, quoted(literal) + " is beyond the range of float64");
    if (literal.size() > max_literal_length) {
      scanner_.fail(offset, "a number may have at most " + std::to_string(max_literal_length) + " characters");
    }
    add(is_exactly(literal, nearest) ? Op::exact_number : Op::rounded_number, offset, syntax_->numbers.size());
    syntax_->numbers.push_back(nearest + 0.0);
  }

  void add(Op op, std::size_t offset, std::size_t payload) {
    if (syntax_->nodes.size() == max_nodes) refuse_size(offset);
    syntax_->nodes.push_back(node_of(op, offset, payload, op == Op::input || op == Op::output));
  }

  [[noreturn, gnu::noinline]] void refuse_size(std::size_t offset) const {
    scanner_.fail(offset, "a property may have at most " + std::to_string(max_nodes / 1'000'000) +
                              " million operators and operands; split it into several files");
  }

  Syntax* syntax_;
  Declarations* declarations_;
  Scanner scanner_;
};

}  // namespace

Syntax parse(std::string_view text, Declarations& declarations) {
  if (text.size() > max_text_bytes) {
    throw VnnlibError("a property must be smaller than 128 MiB; split it into several files");
  }
  Syntax syntax;
  syntax.text = text;
  // Files take at least this many bytes for each in practice, so the vectors seldom move.
  syntax.nodes.reserve(std::min(max_nodes, text.size() / 4));
  syntax.numbers.reserve(text.size() / 12);
  Parser(syntax, declarations).read_commands();
  return syntax;
}

}  // namespace polycert::vnnlib
