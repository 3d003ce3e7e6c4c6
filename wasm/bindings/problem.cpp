#include "problem.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "numeric/overloaded.hpp"
#include "problem/local_region.hpp"
#include "problem/properties.hpp"

namespace polycert::bindings {
namespace {

bool is(const val& text, std::string_view word) { return text.isString() && text.as<std::string>() == word; }

LocalInput read_input(const val& input) {
  LocalInput result{.values = read_numbers(input["values"])};
  if (const val picture = input["picture"]; !picture.isUndefined()) {
    result.picture = Picture{.width = picture["width"].as<Index>(),
                             .height = picture["height"].as<Index>(),
                             .channels = picture["channels"].as<Index>(),
                             .channels_last = is(picture["layout"], "channels-last"),
                             .range = read_range(picture["range"])};
  }
  return result;
}

Noise read_noise(const val& noise) {
  if (noise.isUndefined()) return {};
  const auto kind = noise["kind"].as<std::string>();
  if (kind == "l0") return PixelNoise{.pixels = noise["pixels"].as<Index>()};
  if (kind == "box") return BoxNoise{.lower = read_numbers(noise["lower"]), .upper = read_numbers(noise["upper"])};
  if (kind == "patch") {
    PatchNoise patch{.width = noise["width"].as<Index>(), .height = noise["height"].as<Index>()};
    if (const val at = noise["at"]; !at.isUndefined()) patch.at = {.x = at["x"].as<Index>(), .y = at["y"].as<Index>()};
    return patch;
  }
  const auto eps = noise["eps"].as<double>();
  if (kind != "linf") return BallNoise{.norm = kind == "l1" ? Norm::l1 : Norm::l2, .eps = eps};
  const val mask = noise["mask"];
  return LinfNoise{.eps = eps, .mask = mask.isUndefined() ? std::vector<double>() : read_numbers(mask)};
}

RegionSpec read_region(const val& region) {
  const val geometry = region["geometry"];
  const val lighting = region["lighting"];
  RegionSpec spec{.noise = read_noise(region["noise"])};
  spec.boxes = !geometry.isUndefined() && is(geometry["bounds"], "boxes");
  for (const KnobInfo& knob : knobs) {
    const val& group = knob.is_geometric ? geometry : lighting;
    if (group.isUndefined()) continue;
    if (const val range = group[std::string(knob.name)]; !range.isUndefined())
      spec.ranges[knob.knob] = read_range(range);
  }
  return spec;
}

val write_noise(const Noise& noise) {
  const Overloaded write{
      [](const LinfNoise& linf) {
        val result = object({{"kind", "linf"}, {"eps", linf.eps}});
        if (!linf.mask.empty()) result.set("mask", val::array(linf.mask));
        return result;
      },
      [](const BallNoise& ball) { return object({{"kind", ball.norm == Norm::l1 ? "l1" : "l2"}, {"eps", ball.eps}}); },
      [](const PixelNoise& some) { return object({{"kind", "l0"}, {"pixels", some.pixels}}); },
      [](const PatchNoise& patch) {
        val result = object({{"kind", "patch"}, {"width", patch.width}, {"height", patch.height}});
        if (patch.at) result.set("at", object({{"x", patch.at->x}, {"y", patch.at->y}}));
        return result;
      },
      [](const BoxNoise& box) {
        return object({{"kind", "box"}, {"lower", val::array(box.lower)}, {"upper", val::array(box.upper)}});
      }};
  return std::visit(write, noise);
}

Index predicted_class(const LoadedModel& loaded, const LocalInput& input) {
  const LayerId layer = loaded.network().scores;
  const std::vector<float> rounded(input.values.begin(), input.values.end());
  const std::vector<double> scores = loaded.evaluate(rounded, layer, layer).front();
  return static_cast<Index>(std::ranges::max_element(scores) - scores.begin());
}

OutputForm read_form(const val& form) {
  return {.coefficients = read_numbers(form["coefficients"]), .constant = form["constant"].as<double>()};
}

}  // namespace

bool is_local(const val& problem) { return is(problem["kind"], "local"); }

LocalProblem read_local_problem(const LoadedModel& loaded, const val& problem) {
  LocalProblem result;
  result.input = read_input(problem["input"]);
  result.region = read_region(problem["region"]);
  loaded.check_input_size(result.input.values.size());
  validate(result.input, result.region);

  const val property = problem["property"];
  const Index outputs = loaded.network().output_size();
  if (is(property["kind"], "linear")) {
    const std::vector<OutputForm> forms = read_list(property["constraints"], read_form);
    result.unsafe = std::make_shared<const UnsafeSet>(unsafe_unless_positive(outputs, forms));
    return result;
  }
  const Index label =
      property["label"].isUndefined() ? predicted_class(loaded, result.input) : property["label"].as<Index>();
  const std::vector<Index> rivals =
      property["rivals"].isUndefined() ? other_classes(outputs, label) : read_numbers<Index>(property["rivals"]);
  result.unsafe = std::make_shared<const UnsafeSet>(unsafe_unless_above(outputs, label, rivals));
  result.label = label;
  return result;
}

VnnlibProperty read_vnnlib_problem(const LoadedModel& loaded, const val& problem) {
  return read_vnnlib_property(problem["text"].as<std::string>(), loaded.network());
}

Query read_query(const LoadedModel& loaded, const val& problem) {
  if (!is_local(problem)) return read_vnnlib(problem["text"].as<std::string>(), loaded.network());
  const LocalProblem local = read_local_problem(loaded, problem);
  return local_query(local.input, local.region, local.unsafe, local.label.has_value());
}

val write_region(const RegionSpec& spec) {
  val region = val::object();
  const auto* linf = std::get_if<LinfNoise>(&spec.noise);
  if (linf == nullptr || linf->eps > 0 || !spec.has_ranges()) region.set("noise", write_noise(spec.noise));
  for (const KnobInfo& knob : knobs) {
    const auto& range = spec.ranges[knob.knob];
    if (!range) continue;
    const char* group = knob.is_geometric ? "geometry" : "lighting";
    if (region[group].isUndefined()) region.set(group, val::object());
    region[group].set(std::string(knob.name), write_range(*range));
    if (knob.is_geometric && spec.boxes) region[group].set("bounds", "boxes");
  }
  return region;
}

Options read_options(const val& settings) {
  constexpr std::array<std::string_view, 5> methods{"interval", "zonotope", "deeppoly", "optimized", "complete"};
  const auto method = std::ranges::find(methods, settings["method"].as<std::string>()) - methods.begin();
  return {.method = static_cast<Method>(method),
          .arithmetic = is(settings["arithmetic"], "exact") ? Arithmetic::exact : Arithmetic::float32,
          .seed = static_cast<std::uint64_t>(settings["seed"].as<double>()),
          .detail = settings["detail"].as<bool>()};
}

}  // namespace polycert::bindings
