#pragma once

#include "loaded_model.hpp"
#include "search/report.hpp"
#include "values.hpp"

namespace polycert::bindings {

/// The `Findings` of wasm/api/native.ts.
val write_findings(Report report, const LoadedModel& loaded, bool on_scores, bool detail);

}  // namespace polycert::bindings
