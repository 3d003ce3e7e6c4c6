#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "numeric/lanes.hpp"

// Both kernels read the weights in place through lists of terms. That is what lets them skip dead
// neurons and everything outside a receptive field without packing anything per instance.

namespace polycert {

/// One term of a product: which value, and where its weight stands in a row.
template <class T>
struct LaneTerm {
  const Lanes<T>* value;
  std::size_t weight;  ///< In bytes, which saves the kernel a shift.
};

/// How far `append_shifted` may read and write past the end.
inline constexpr std::size_t term_padding = 8;

/// Copies terms to `to` with their weights moved on by `shift`, and returns the new end. Runs are short
/// and uneven, so copying whole blocks beats a loop whose end cannot be predicted.
template <class T>
LaneTerm<T>* append_shifted(const LaneTerm<T>* from, std::size_t count, std::size_t shift, LaneTerm<T>* to) {
  using Word = std::conditional_t<sizeof(std::size_t) == 4, std::uint32_t, std::uint64_t>;
  using Words = Vector<Word>;
  const std::array<Word, 4> shifts{0, shift, 0, shift};
  const auto step = Words::load_unaligned(shifts.data());
  std::size_t done = 0;
  do {  // NOLINT(*-avoid-do-while)
    for (std::size_t k = 0; k < term_padding; k += sizeof(Words) / sizeof(LaneTerm<T>)) {
      Words words;
      std::memcpy(&words, from + done + k, sizeof words);
      words += step;
      std::memcpy(to + done + k, &words, sizeof words);
    }
    done += term_padding;
  } while (done < count);
  return to + count;
}

/// out[r] = Σ (the term's weight in rows[r]) * *term.value. Four rows by two vectors fill the registers.
template <std::size_t Rows, class T>
[[gnu::noinline]] void multiply_lanes(std::span<const LaneTerm<T>> terms, const T* const* rows, Lanes<T>* out) {
  std::array<const std::byte*, Rows> row;
  std::array<Lanes<T>, Rows> sums;
  for (std::size_t r = 0; r < Rows; ++r) {
    row[r] = reinterpret_cast<const std::byte*>(rows[r]);
    sums[r] = T{0};
  }
  for (const LaneTerm<T>& term : terms) {
    const Lanes<T> value = *term.value;
    for (std::size_t r = 0; r < Rows; ++r) sums[r] += value * *reinterpret_cast<const T*>(row[r] + term.weight);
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
