#include <doctest/doctest.h>

#include "formats/vnnlib/support.hpp"
#include "formats/vnnlib/syntax.hpp"
#include "numeric/text.hpp"

using namespace polycert;
using namespace polycert::testing;

namespace {

std::string version_2(const std::string& tensors, const std::string& assertions = "") {
  return "(vnnlib-version <2.0>)\n(declare-network net " + tensors + ")\n" + assertions;
}

Network network_with_two_inputs() {
  Network network = network_of(7, 2);
  network.inputs = {{"picture", {1, 2, 3}}, {"speed", {1}, true}};
  return network;
}

std::string picture_bounds() {
  std::string text;
  for (int k = 0; k < 6; ++k)
    text += "(assert (== P[" + std::to_string(k / 3) + ", " + std::to_string(k % 3) + "] " + std::to_string(k) + "))";
  return text;
}

}  // namespace

TEST_CASE("a byte-order mark, any line ending, comments and solver commands change nothing") {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const std::string text = filled_in(
        "\xEF\xBB\xBF; caf\xC3\xA9 ({}(set-logic QF_LRA)(set-info :source |a ) b| \"(\"){}(declare-fun X_0 () Real);{}"
        "(\tdeclare-const Y_0 Real ){}(assert (<= 0; low{}X_0 1)){}(check-sat) ; done",
        end, end, end, end, end, end);
    CHECK(read_vnnlib(text, network_of(1, 1)).cases.at(0).region->box() == Box{{0, 1}});
    CHECK(refusal_of(text + end + " )", network_of(1, 1)) == "line 8, column 2: this \")\" closes nothing");
  }
}

TEST_CASE("an error carries its line and its column, counted in characters") {
  try {
    query_of(1, 1, "\n(set-info \"\xC3\xA9\") (assert (<= Z 1))");
    FAIL("accepted");
  } catch (const VnnlibError& error) {
    CHECK(error.line() == 3);
    CHECK(error.column() == 28);
  }
}

TEST_CASE("each fault in an assertion is named") {
  for (const auto& [text, message] : {
           std::pair{"(assert (<= X_0 1)", "the text ends"},
           {"(assert (<= X_0 1) (assert (>= X_0 0))", "expected \")\", but found \"(\""},
           {"(assert (and (<= X_0 1) (assert (>= X_0 0))", "is a \")\" missing?"},
           {"(assert (<= X_1 1))", "\"X_1\" is neither a number nor a declared variable"},
           {"(assert (<= X_0 inf))", "\"inf\" is neither"},
           {"(assert (<= X_0 \u22121))", "\"\\xE2\\x88\\x921\" (with a character that is not plain ASCII)"},
           {"(assert (<= X_0 0,5))", "but found \",\""},
           {"(assert (<= X_0 1.2.3))", "\"1.2.3\" is not a number"},
           {"(assert (<= X_0 1e999))", "beyond the range of float64"},
           {"(assert (<= X_0 1e-999))", "beyond the range of float64"},
           {"(assert (<= (* 1e300 1e300 Y_0) 1))", "beyond the range of float64"},
           {"(assert (<= 1e39 X_0 2e39))", "beyond the range of float32"},
           {"(assert (<= (* X_0 Y_0) 1))", "not linear"},
           {"(assert (<= (/ 1 X_0) 1))", "not linear"},
           {"(assert (<= (/ X_0 0) 1))", "divisor is zero"},
           {"(assert (<= (abs X_0) 1))", "\"abs\" is not an operator on numbers"},
           {"(assert (xor true false))", "\"xor\" is not a condition"},
           {"(assert X_0)", "expected a condition"},
           {"(assert (<= X_0))", "\"<=\" takes at least 2 operands, but has 1"},
           {"(assert (or))", "\"or\" takes at least 1 operand, but has 0"},
           {"(push 1)", "the command \"push\" is not supported"},
           {"(assert (>= X_0 0))", "X_0 has no upper bound"},
       }) {
    const std::string refusal = refusal_of(1, 1, text);
    INFO(refusal);
    CHECK(refusal.contains(message));
  }
}

TEST_CASE("a text that is no property, or is for another network, is refused") {
  const Network network = network_of(2, 2);
  CHECK(refusal_of("", network).contains("declares no variables"));
  CHECK(refusal_of(std::string("\x08\x07\0\xFF", 4), network).contains("expected a VNN-LIB command"));
  CHECK(refusal_of(declarations_of(1, 2), network).contains("declares 1 input, but the network has 2"));
  CHECK(refusal_of(declarations_of(3, 2), network).contains("X_2 is declared, but the network has only 2 inputs"));
  CHECK(refusal_of(declarations_of(2, 3), network).contains("Y_2 is declared, but the network has only 2 outputs"));
  CHECK(refusal_of("(declare-const X_0 Int)", network).contains("\"Int\" are not supported"));
  CHECK(refusal_of("(declare-const speed Real)", network).contains("neither an input nor an output"));
}

TEST_CASE("nesting is read up to its limit and refused beyond") {
  const auto nested = [](const std::string& opening, const std::string& core, std::size_t times) {
    return repeated(opening, times) + core +
           repeated(")", times * (std::ranges::count(opening, '(') - std::ranges::count(opening, ')')));
  };
  const std::size_t depth = vnnlib::max_nesting - 1;
  for (const std::string& claim : {nested("(or (>= Y_0 5) (and (>= Y_0 -5) ", "(>= Y_0 1)", depth / 2),
                                   nested("(or (and (>= X_0 0.5) (>= Y_0 5)) ", "(>= Y_0 1)", depth - 1),
                                   "(>= " + nested("(* 1.0 ", "Y_0", depth) + " 1)"}) {
    const Query query = query_of(1, 1, unit_box(1) + "(assert " + claim + ')');
    CHECK(is_unsafe(query, {{0}, {1}}));
    CHECK(is_safe(query, {{0}, {0}}));
  }
  CHECK(refusal_of(1, 1, "(assert " + repeated("(and ", 100'000)).contains("nest only 1000 deep"));
}

TEST_CASE("a text or a number beyond its limit is refused") {
  CHECK(refusal_of(std::string(vnnlib::max_text_bytes + 1, ' '), network_of(1, 1)).contains("smaller than 128 MiB"));
  CHECK(refusal_of(1, 1, "(assert (<= X_0 0." + repeated("1", 2000) + "))").contains("at most 1100 characters"));
  CHECK(refusal_of(1, 1, "(assert (< 0 (* " + repeated("1.0000001 ", 2000) + ")))").contains("thousands of digits"));
}

TEST_CASE("VNN-LIB 2.0 indexes tensors by row, and binds them in order") {
  const VnnlibProperty property =
      read_vnnlib_property(version_2("(declare-input P Real [2,3]) (declare-input v float64 []) (declare-hidden H Real "
                                     "[4] \"h\") (declare-output Y Real [1,2])",
                                     picture_bounds() + "(assert (<= 8 v 9)) (assert (!= Y[0,1] 0))"),
                           network_with_two_inputs());
  CHECK(property.query.cases.at(0).region->box() == Box{{0, 0}, {1, 1}, {2, 2}, {3, 3}, {4, 4}, {5, 5}, {8, 9}});
  CHECK(is_unsafe(property.query, {{0, 1, 2, 3, 4, 5, 8}, {0, 1}}));
  CHECK(is_safe(property.query, {{0, 1, 2, 3, 4, 5, 8}, {1, 0}}));
  CHECK(property.version == 2);
  CHECK(property.network_name == "net");
  CHECK(property.inputs.at(0).shape == Shape{2, 3});
  CHECK(property.inputs.at(1).element_type == "float64");
  CHECK(property.inputs.at(1).offset == 6);
  CHECK(property.words.contains("P[1,2] = 5, v in [8, 9].\nUnsafe if Y[0,1] < 0 or Y[0,1] > 0."));
}

TEST_CASE("VNN-LIB 2.0 binds a tensor to the ONNX name that it gives") {
  const VnnlibProperty property = read_vnnlib_property(
      version_2(
          "(declare-input v Real [1] \"speed\") (declare-input P Real [2,3] \"picture\") (declare-output Y Real [2])",
          picture_bounds() + "(assert (<= 8 v[0] 9))"),
      network_with_two_inputs());
  CHECK(property.inputs.at(0).offset == 6);
  CHECK(property.query.cases.at(0).region->box()[6] == Interval{8, 9});
}

TEST_CASE("with float32 elements, a proof covers a constant both as written and as rounded") {
  const Query query = read_vnnlib(version_2("(declare-input X float32 [1]) (declare-output Y float32 [1])",
                                            "(assert (<= 0 X[0] 1)) (assert (<= Y[0] 0.1))"),
                                  network_of(1, 1));
  CHECK(some_case_covers(query, {{0}, {0.1F}}));
  CHECK(!some_case_covers(query, {{0}, {up(0.1F)}}));
}

TEST_CASE("with float32 elements, a proof covers a sum that rounding makes true") {
  const auto query_with = [](const std::string& type) {
    return read_vnnlib(version_2("(declare-input X " + type + " [1]) (declare-output Y " + type + " [1])",
                                 "(assert (<= 0 X[0] 1)) (assert (<= (+ Y[0] 100000000.0) 100000000.0))"),
                       network_of(1, 1));
  };
  CHECK(some_case_covers(query_with("float32"), {{0}, {3}}));
  CHECK(!some_case_covers(query_with("float32"), {{0}, {100}}));
  CHECK(!some_case_covers(query_with("real"), {{0}, {3}}));
}

TEST_CASE("with float32 elements, a proof covers what cancels, underflows or moves a bound") {
  const auto covers = [](const std::string& claims, float x, double y) {
    const std::string text =
        version_2("(declare-input X float32 [1]) (declare-output Y float32 [1])", "(assert (<= 0 X[0] 1))" + claims);
    return some_case_covers(read_vnnlib(text, network_of(1, 1)), {{x}, {y}});
  };
  CHECK(covers("(assert (<= (- X[0] 1000.2) -1000.0)) (assert (>= Y[0] 0))", 0.20001F, 1));
  CHECK(covers("(assert (<= (+ Y[0] 1.0) Y[0]))", 0, 1e8));
  CHECK(covers("(assert (<= (* Y[0] 1e-30 1e-30 1e30 1e30) 0.5))", 0, 1));
  CHECK(covers("(assert (<= (* 1e-30 1e-30 Y[0] 1e30) 0.5))", 0, 1e30));
  CHECK(!covers("(assert (<= (* 2.0 Y[0] 3.0) 0.5))", 0, 1));
}

TEST_CASE("each fault in VNN-LIB 2.0 is named") {
  const std::string tail = " (declare-input v Real []) (declare-hidden H Real [1] \"h\") (declare-output Y Real [2])";
  const std::string tensors = "(declare-input P Real [2,3])" + tail;
  for (const auto& [text, message] : {
           std::pair{version_2("(declare-input P Real [3,2])" + tail),
                     "P has shape [3,2], but the network's input \"picture\" has shape [1,2,3]"},
           {version_2("(declare-input P Real [65536,65536,6])" + tail), "P has shape"},
           {version_2("(declare-input P float64 [6])" + tail), "input \"picture\" is float32"},
           {version_2("(declare-input P int8 [6])" + tail), "\"int8\" are not supported"},
           {version_2("(declare-input P Real [6] \"image\")" + tail), "no input named \"image\""},
           {version_2("(declare-input P Real [6] \"picture\") (declare-input Q Real [6] \"picture\")"),
            "declared twice"},
           {version_2("(declare-input v Real [6])" + tail), "v is declared twice"},
           {version_2("(declare-input P Real [6] initialized)" + tail), "\"initialized\" after a shape"},
           {version_2("(declare-input P Real [6])"), "declares 1 input tensor, but the network has 2"},
           {version_2(tensors, "(assert (<= P[0,3] 1))"), "P has shape [2,3]; give one index"},
           {version_2(tensors, "(assert (<= P[1] 1))"), "P has shape [2,3]; give one index"},
           {version_2(tensors, "(assert (<= P[0,-1] 1))"), "\"-1\" is not a size or an index"},
           {version_2(tensors, "(assert (<= H[0] 1))"), "hidden node"},
           {version_2(tensors, "(declare-network other)"), "a second network"},
           {version_2(tensors, "(declare-const X_0 Real)"), "cannot be mixed"},
           {version_2(tensors), "P[0,0] has no bounds"},
           {"(vnnlib-version <3.0>)", "version \"<3.0>\" is not supported"},
       }) {
    const std::string refusal = refusal_of(text, network_with_two_inputs());
    INFO(refusal);
    CHECK(refusal.contains(message));
  }
}
