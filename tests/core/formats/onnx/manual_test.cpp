#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "formats/onnx/limits.hpp"
#include "formats/onnx/operator_table.hpp"

using namespace polycert::onnx;

namespace {

std::string family_table(const Family& family) {
  std::string table = sentence("\n## ", family.title, "\n\n| Operator | Attributes | Notes |\n|---|---|---|\n");
  for (const Operator& row : family.operators) {
    std::string attributes;
    for (const auto name : attributes_of(row)) attributes += sentence(attributes.empty() ? "`" : ", `", name, "`");
    table += sentence("| `", row.name, "` | ", attributes, " | ", row.notes, " |\n");
  }
  return table;
}

std::string manual() {
  std::string page = sentence(
      R"(# ONNX operators

<!-- Generated from the table in core/formats/onnx. POLYCERT_UPDATE_DOCS=1 npm run test:sanitized rewrites it. -->

polycert reads any acyclic graph of the operators below, in opsets )",
      limits::oldest_opset, " to ", limits::newest_opset, R"(, with float32 or float64 tensors.
Every method supports all of them. `polycert inspect MODEL.onnx` shows the layers that a model becomes, or
lists every node that is refused.

- A symbolic first dimension is a batch of 1. Any other symbolic dimension is refused.
- Several inputs or outputs are laid end to end, in the model's order. Initializers listed as inputs are constants.
- Weights may be kept in other files inside the model's folder.
- Nodes that do not reach an output are ignored. So is a label that `ArgMax` or `Binarizer` takes from the only other output.
- A "constant" is any tensor that does not depend on the input's values. Constants are folded at load, each with a
  radius that covers a runtime's rounding. A comparison or a cast that such rounding could change is refused.
- The rare attribute combinations on which onnxruntime departs from the specification, such as `auto_pad` on a
  dilated pool, are refused.
- Other domains, attributes that are not listed, loops, 16-bit floats, quantisation and training mode are refused. So are
  a model's own functions, which `onnx.inliner` can remove.

## Limits

| What | Limit |
|---|---|
| The model and its weight files | )",
      limits::file_bytes >> 20U, " MiB |\n| Nodes, names and attribute values | ", limits::entries,
      " |\n| Dimensions of a tensor | ", limits::rank, " |\n| Nesting of `If` | ", limits::nesting,
      " |\n| Elements of a stored tensor | ", limits::stored_elements,
      " |\n| Elements of an input or a computed tensor | ", limits::computed_elements,
      ", or as many as the constant that it is made from |\n| Elements of one mean | ", limits::averaged,
      " |\n| Elements and connections made while reading | ", limits::expansion, ", plus ", limits::expansion_per_byte,
      " per byte of file |\n");
  for (const Family& family : families()) page += family_table(family);
  return page;
}

}  // namespace

TEST_CASE("docs/operators.md is what the operator table generates") {
  const std::string path = POLYCERT_FIXTURES "/../../docs/operators.md";
  if (std::getenv("POLYCERT_UPDATE_DOCS") != nullptr) std::ofstream(path, std::ios::binary) << manual();
  std::ifstream file(path, std::ios::binary);
  CHECK(std::string(std::istreambuf_iterator(file), {}) == manual());
}
