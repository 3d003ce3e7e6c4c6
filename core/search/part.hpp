#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "search/escalation.hpp"

namespace polycert {

/// One case of a query, or a narrower range of its parameters, on its way through the techniques.
template <class T>
class Part {
 public:
  /// In order of cost. All parts go through a stage before any begins the next.
  enum class Stage : std::uint8_t { bounding, attacking, searching, done };

  struct Place {
    Index case_index = 0;
    double share = 1;
    bool is_whole_case = true;
    bool keeps_pass = false;  ///< For the report's detail.
  };

  /// `margin` is already proved for it.
  Part(Task<T> task, Place place, double margin);

  void step();
  /// Narrower parts that replace this one, once it is done.
  [[nodiscard]] std::vector<std::unique_ptr<Part>> take_children() { return std::exchange(children_, {}); }

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] const Standing& standing() const { return standing_; }
  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] const Task<T>& task() const { return task_; }
  [[nodiscard]] const std::vector<double>& violations() const { return known_.violations; }
  /// Encloses the query's outputs, once a whole case has been bounded; empty if that failed.
  [[nodiscard]] const Box& outputs() const { return outputs_; }
  /// The pass that gave `outputs`, if the part keeps it and it succeeded.
  [[nodiscard]] const Bounds<T>* kept_pass() const { return kept_pass_.get(); }
  [[nodiscard]] std::vector<Cell> partition() const;
  /// Whether it is a narrower choice of pixels, of which there are many, and which has no place on a map.
  [[nodiscard]] bool is_choice() const { return !place_.is_whole_case && task_.region->parameters().empty(); }
  /// Whether it is wide enough to divide just to show where the property holds, once it is known not to.
  [[nodiscard]] bool is_worth_mapping() const;

 private:
  void take_step();
  void step_pass();
  void step_optimiser();
  void step_attack();
  void step_search();
  [[nodiscard]] double proved_margin() const;
  void learn(const Bounds<T>& bounds);
  void leave_bounding();
  void examine_centre();
  bool divide();

  Task<T> task_;
  Place place_;
  Stage stage_ = Stage::bounding;
  Standing standing_;
  Ticks ticks_ = 0;
  std::optional<Ticks> divides_at_;
  Knowledge<T> known_;
  Box outputs_;
  bool is_broken_by_rounding_ = false;

  std::unique_ptr<Propagation<T>> pass_;
  std::unique_ptr<Bounds<T>> kept_pass_;
  std::unique_ptr<Tightening<T>> optimiser_;
  std::unique_ptr<Attack<T>> attack_;
  std::unique_ptr<Escalation<T>> search_;
  std::vector<std::unique_ptr<Part>> children_;
};

}  // namespace polycert
