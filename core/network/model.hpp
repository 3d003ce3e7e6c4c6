#pragma once

#include <memory>
#include <span>
#include <vector>

#include "network/network.hpp"

namespace polycert {

template <class T>
struct Node;

/// A network with its weights packed for the kernels. It never changes, and threads share it.
class Model {
 public:
  explicit Model(Network network);
  Model(const Model&) = delete;
  Model(Model&&) = delete;
  Model& operator=(const Model&) = delete;
  Model& operator=(Model&&) = delete;
  ~Model();

  [[nodiscard]] const Network& network() const { return network_; }

  /// Its layers, packed for T (float or double). The type that it does not run in is packed on first use.
  template <class T>
  [[nodiscard]] std::vector<const Node<T>*> graph() const;

  /// Every layer's values at `input`, computed in T (float or double).
  template <class T>
  [[nodiscard]] std::vector<std::vector<T>> evaluate(std::span<const float> input) const;

 private:
  struct Packings;

  Network network_;
  std::unique_ptr<Packings> packings_;
};

}  // namespace polycert
