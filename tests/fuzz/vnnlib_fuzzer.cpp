#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "formats/vnnlib/support.hpp"
#include "formats/vnnlib/write_vnnlib.hpp"

namespace {

using namespace polycert;
using namespace polycert::testing;

constexpr Index size = 2;

void require(bool condition) {
  if (!condition) std::abort();
}

/// No proof may pass over a witness: whatever the text calls unsafe, some case must cover.
void exercise(const Query& query) {
  require(!query.cases.empty());
  // A witness stands outside a range that holds no float32.
  const auto is_narrow = [](Interval range) { return up(up(static_cast<float>(range.lower))) >= range.upper; };
  const bool may_round = std::ranges::any_of(
      query.cases, [&](const Case& part) { return std::ranges::any_of(part.region->box(), is_narrow); });
  Random random(1);
  for (const Case& part : std::span(query.cases).first(std::min<std::size_t>(query.cases.size(), 3))) {
    const Box& box = part.region->box();
    require(box.size() == size && std::ranges::all_of(box, &Interval::is_bounded));
    read_vnnlib(write_vnnlib(box, size, {}), network_of(size, size));
    for (int k = 0; k < 4; ++k) {
      const Sample sample{part.region->sample(random).input, {random.below(5) - 2.0, random.uniform(-2, 2)}};
      require(!confirms(query, sample) || some_case_covers(query, sample) || may_round);
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t length) {
  static const Network network = network_of(size, size);
  const std::string text(reinterpret_cast<const char*>(data), length);
  // With a valid start, the fuzzer reaches the assertions at once.
  for (const std::string& start :
       {std::string(), declarations_of(size, size), declarations_of(size, size) + unit_box(size)}) {
    Query query;
    try {
      query = read_vnnlib(start + text, network);
    } catch (const VnnlibError&) {
      continue;
    }
    exercise(query);
  }
  return 0;
}
