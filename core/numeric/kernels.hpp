#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "numeric/lanes.hpp"

// Both kernels read the weights in place through lists of terms. That is what lets them skip dead
// neurons and everything outside a receptive field without packing anything per instance.

namespace polycert {

/// One term of a product: which value, and where its weight stands in a row.
template <class T>
struct LaneTerm {
  const Lanes<T>* value;
  std::uint32_t weight;
};

/// out[r] = Σ rows[r][term.weight] * *term.value. Four rows by two vectors fill the registers.
template <std::size_t Rows, class T>
[[gnu::noinline]] void multiply_lanes(std::span<const LaneTerm<T>> terms, const T* const* rows, Lanes<T>* out) {
  std::array<const T*, Rows> row;
  std::array<Lanes<T>, Rows> sums;
  for (std::size_t r = 0; r < Rows; ++r) {
    row[r] = rows[r];
    sums[r] = T{0};
  }
  for (const LaneTerm<T>& term : terms) {
    const Lanes<T> value = *term.value;
    for (std::size_t r = 0; r < Rows; ++r) sums[r] += value * row[r][term.weight];
  }
  for (std::size_t r = 0; r < Rows; ++r) out[r] = sums[r];
}

/// One neuron as a factor: the first number meets the weights, any others their absolute values.
template <class T, std::size_t Parts>
struct RowTerm {
  std::array<T, Parts> parts;
  std::uint32_t row;  ///< Where its row of weights starts.
};

/// sums[part] += Σ term.parts[part] * weights[term.row ...], for one Lanes' worth of columns.
template <class T, std::size_t Parts>
void add_rows(std::span<const RowTerm<T, Parts>> terms, const T* weights, std::array<Lanes<T>, Parts>& sums) {
  std::array<Lanes<T>, Parts> local = sums;
  for (const RowTerm<T, Parts>& term : terms) {
    const auto row = Lanes<T>::load(weights + term.row);
    local[0] += row * term.parts[0];
    for (std::size_t part = 1; part < Parts; ++part) local[part] += abs(row) * term.parts[part];
  }
  sums = local;
}

}  // namespace polycert
