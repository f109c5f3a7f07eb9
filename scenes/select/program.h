#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "scenes/select/column_set.h"

namespace spherelab {

/// 1 or 0 for each particle.
using Mask = std::vector<std::uint8_t>;

/// Works out a number for each particle. It is a stack machine whose every step handles a batch of
/// particles, so the loops are tight and nothing leaves the cache.
class Program {
 public:
  Program() = default;
  explicit Program(double constant);
  explicit Program(decltype(ColumnView::read) read);

  /// Puts a value of its own above this one, for a later step to combine them.
  void push(Program other);

  /// Replaces the top value `a` with `function(a)`.
  template <class Function>
  void map(Function function) {
    add_step<1>([function](double* a, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) a[i] = function(a[i]);
    });
  }

  /// Replaces the top two values with `function(a, b)`.
  template <class Function>
  void combine(Function function) {
    add_step<2>([function](double* a, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i) a[i] = function(a[i], a[kBatch + i]);
    });
  }

  /// Whether it reads no column.
  bool is_constant() const { return is_constant_; }

  std::vector<double> numbers(std::size_t count) const;
  Mask mask(std::size_t count) const;

 private:
  static constexpr std::size_t kBatch = 512;

  struct Step {
    std::size_t operands;

    /// The result takes the place of the first operand, and the second lies a batch further on.
    std::function<void(double* values, std::size_t first, std::size_t count)> run;
  };

  template <std::size_t kOperands, class Run>
  void add_step(Run run) {
    steps_.push_back({kOperands, [run](double* values, std::size_t /*first*/, std::size_t count) {
                        run(values, count);
                      }});
  }

  template <class Value>
  std::vector<Value> run(std::size_t count) const;

  std::vector<Step> steps_;
  bool is_constant_ = true;
};

}  // namespace spherelab
