#pragma once

#include "domains/bounds.hpp"

// One rule per operation, shared by all domains. Each fills `lower` and `upper`, and what
// back-substitution needs. It returns false if the operation may overflow or be undefined.

namespace polycert {

template <class T>
bool apply_rule(const Affine& affine, Bounds<T>& bounds, LayerId id);
template <class T>
bool apply_rule(const Elementwise& elementwise, Bounds<T>& bounds, LayerId id);
template <class T>
bool apply_rule(const Product& product, Bounds<T>& bounds, LayerId id);
template <class T>
bool apply_rule(const Maximum& maximum, Bounds<T>& bounds, LayerId id);
template <class T>
bool apply_rule(const Softmax& softmax, Bounds<T>& bounds, LayerId id);

}  // namespace polycert
