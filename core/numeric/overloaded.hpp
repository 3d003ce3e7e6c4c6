#pragma once

namespace polycert {

/// One lambda per alternative, for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

}  // namespace polycert
