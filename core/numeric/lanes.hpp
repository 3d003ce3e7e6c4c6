#pragma once

#include <array>
#include <cstddef>
#include <xsimd/xsimd.hpp>

namespace polycert {

/// Always 128 bits, so that a native build adds in the same order as WebAssembly.
template <class T>
using Vector = xsimd::make_sized_batch_t<T, 16 / sizeof(T)>;

/// One number for each of a few independent computations: rows of a bound, points of an attack.
/// No operation mixes lanes, so a lane's result never depends on its neighbours' values.
template <class T>
struct Lanes {
  static constexpr std::size_t count = 2 * Vector<T>::size;

  Vector<T> low;
  Vector<T> high;

  Lanes() = default;
  Lanes(Vector<T> first, Vector<T> second) : low(first), high(second) {}
  Lanes(T value) : low(value), high(value) {}  // NOLINT(*-explicit-*): a scalar stands for every lane

  static Lanes load(const T* from) {
    return {Vector<T>::load_unaligned(from), Vector<T>::load_unaligned(from + Vector<T>::size)};
  }
  void store(T* to) const {
    low.store_unaligned(to);
    high.store_unaligned(to + Vector<T>::size);
  }
  [[nodiscard]] std::array<T, count> array() const {
    std::array<T, count> values;
    store(values.data());
    return values;
  }
  [[nodiscard]] T operator[](std::size_t lane) const { return array()[lane]; }
  void set(std::size_t lane, T value) {
    auto values = array();
    values[lane] = value;
    *this = load(values.data());
  }
  [[nodiscard]] bool is_zero() const { return xsimd::none((low != T{0}) | (high != T{0})); }

  friend Lanes operator+(Lanes a, Lanes b) { return {a.low + b.low, a.high + b.high}; }
  friend Lanes operator-(Lanes a, Lanes b) { return {a.low - b.low, a.high - b.high}; }
  friend Lanes operator*(Lanes a, Lanes b) { return {a.low * b.low, a.high * b.high}; }
  friend Lanes operator/(Lanes a, Lanes b) { return {a.low / b.low, a.high / b.high}; }
  Lanes& operator+=(Lanes other) { return *this = *this + other; }

  friend Lanes abs(Lanes a) { return {xsimd::abs(a.low), xsimd::abs(a.high)}; }
  friend Lanes sqrt(Lanes a) { return {xsimd::sqrt(a.low), xsimd::sqrt(a.high)}; }
  /// If either is NaN, the result is one of the two.
  friend Lanes min(Lanes a, Lanes b) { return {xsimd::min(a.low, b.low), xsimd::min(a.high, b.high)}; }
  friend Lanes max(Lanes a, Lanes b) { return {xsimd::max(a.low, b.low), xsimd::max(a.high, b.high)}; }
  /// `test < 0 ? yes : no`
  friend Lanes if_negative(Lanes test, Lanes yes, Lanes no) {
    return {xsimd::select(test.low < T{0}, yes.low, no.low), xsimd::select(test.high < T{0}, yes.high, no.high)};
  }
};

template <class T>
using PerLane = std::array<double, Lanes<T>::count>;

}  // namespace polycert
