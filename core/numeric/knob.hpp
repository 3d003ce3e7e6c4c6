#pragma once
// Tuning aid: to be removed.
#ifdef POLYCERT_TUNE
#include <cstdlib>
#define KNOB(name, value) ([] { static const double v = std::getenv(name) ? std::atof(std::getenv(name)) : (value); return v; }())
#else
#define KNOB(name, value) (static_cast<double>(value))
#endif
