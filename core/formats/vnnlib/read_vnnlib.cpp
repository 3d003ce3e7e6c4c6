#include "formats/vnnlib/read_vnnlib.hpp"

#include <memory>
#include <utility>

#include "formats/vnnlib/cases.hpp"
#include "formats/vnnlib/describe.hpp"
#include "formats/vnnlib/parse.hpp"
#include "formats/vnnlib/witness_check.hpp"

namespace polycert {

VnnlibProperty read_vnnlib_property(std::string_view text, const Network& network) {
  vnnlib::Declarations declarations(network);
  const auto syntax = std::make_shared<const vnnlib::Syntax>(vnnlib::parse(text, declarations));
  auto [cases, pinned] = vnnlib::make_cases(*syntax, declarations);
  std::string words = vnnlib::describe(cases, declarations);
  std::vector<std::string> constraints = vnnlib::spell_constraints(*cases.front().unsafe, declarations);
  vnnlib::WitnessCheck confirms(syntax, std::move(pinned), network.input_size(), network.output_size());
  return {.query = {.cases = std::move(cases), .confirms = std::move(confirms)},
          .version = declarations.version(),
          .network_name = declarations.network_name(),
          .inputs = declarations.tensors(vnnlib::Role::input),
          .outputs = declarations.tensors(vnnlib::Role::output),
          .words = std::move(words),
          .constraints = std::move(constraints)};
}

Query read_vnnlib(std::string_view text, const Network& network) { return read_vnnlib_property(text, network).query; }

}  // namespace polycert
