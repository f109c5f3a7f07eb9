#include "scenes/select/program.h"

#include <algorithm>
#include <iterator>

#include "support/parallel.h"

namespace spherelab {

Program::Program(double constant)
    : steps_{{0, [constant](double* values, std::size_t /*first*/, std::size_t count) {
                std::fill_n(values, count, constant);
              }}} {}

Program::Program(decltype(ColumnView::read) read)
    : steps_{{0,
              [read = std::move(read)](double* values, std::size_t first, std::size_t count) {
                read(first, {values, count});
              }}},
      is_constant_(false) {}

void Program::push(Program other) {
  std::ranges::move(other.steps_, std::back_inserter(steps_));
  is_constant_ = is_constant_ && other.is_constant_;
}

template <class Value>
std::vector<Value> Program::run(std::size_t count) const {
  std::size_t height = 0, greatest = 0;
  for (const Step& step : steps_) greatest = std::max(greatest, height += 1 - step.operands);
  std::vector<Value> results(count);
  parallel_for(count, 64 * kBatch, [&](std::size_t begin, std::size_t end) {
    std::vector<double> stack(greatest * kBatch);
    for (std::size_t first = begin; first < end; first += kBatch) {
      const std::size_t size = std::min(kBatch, end - first);
      double* top = stack.data();
      for (const Step& step : steps_) {
        top -= step.operands * kBatch;
        step.run(top, first, size);
        top += kBatch;
      }
      std::transform(stack.data(), stack.data() + size, results.data() + first,
                     [](double value) { return static_cast<Value>(value); });
    }
  });
  return results;
}

std::vector<double> Program::numbers(std::size_t count) const { return run<double>(count); }
Mask Program::mask(std::size_t count) const { return run<std::uint8_t>(count); }

}  // namespace spherelab
