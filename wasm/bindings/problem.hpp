#pragma once

#include <memory>
#include <optional>

#include "formats/vnnlib/read_vnnlib.hpp"
#include "loaded_model.hpp"
#include "problem/query.hpp"
#include "problem/region_spec.hpp"
#include "search/options.hpp"
#include "values.hpp"

// From the Problem document of wasm/api/problem.ts. Each throws InputError if it does not fit the model.

namespace polycert::bindings {

struct LocalProblem {
  LocalInput input;
  RegionSpec region;
  std::shared_ptr<const UnsafeSet> unsafe;
  /// The class that must stay on top, if that is the property. It is asked of the scores.
  std::optional<Index> label;
};

bool is_local(const val& problem);
LocalProblem read_local_problem(const LoadedModel& loaded, const val& problem);
VnnlibProperty read_vnnlib_problem(const LoadedModel& loaded, const val& problem);
/// Of either kind.
Query read_query(const LoadedModel& loaded, const val& problem);

/// The Problem document's form of `spec`.
val write_region(const RegionSpec& spec);

Options read_options(const val& settings);

}  // namespace polycert::bindings
