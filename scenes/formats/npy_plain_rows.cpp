#include "scenes/formats/npy_plain_rows.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace spherelab {
namespace {

/// Its loops only gather whether anything is wrong, which keeps them tight.
template <class Number>
class PlainTable {
 public:
  PlainTable(std::string_view rows, std::size_t width)
      : cells_(rows.data()), width_(width), height_(rows.size() / width / sizeof(Number)) {}

  std::optional<FrameBuilder> read(const Columns& columns) const {
    constexpr auto kLargest = static_cast<Number>(limits::kLargestLength);
    constexpr auto kSmallest = static_cast<Number>(limits::kSmallestRadius);
    const std::array position{columns.index(Column::kX), columns.index(Column::kY),
                              columns.index(Column::kZ)};
    const std::array color{columns.index(Column::kRed), columns.index(Column::kGreen),
                           columns.index(Column::kBlue)};
    bool is_in_range = true;
    Number rounding = 0;
    // The limits are rounded here, so a number that is right on one is left to the exact check.
    const auto coordinate = [&](Number exact) {
      is_in_range &= std::abs(exact) < kLargest;
      const auto rounded = static_cast<float>(exact);
      if constexpr (sizeof exact > sizeof rounded)
        rounding = std::max(rounding, std::abs(rounded - exact));
      return rounded;
    };
    const auto radius = [&](Number exact) {
      is_in_range &= std::abs(exact) > kSmallest && std::abs(exact) < kLargest;
      return static_cast<float>(exact);
    };
    const auto channel = [&](Number exact) {
      is_in_range &= exact >= 0 && exact <= 1;
      return static_cast<float>(exact);
    };

    std::vector<Sphere> spheres(height_);
    std::vector<Surface> surfaces(columns.has(Column::kRed) ? height_ : 0);
    for (std::size_t row = 0; row < height_; ++row)
      spheres[row].center = three(row, position, coordinate);
    if (columns.has(Column::kRadius)) {
      const std::size_t column = columns.index(Column::kRadius);
      for (std::size_t row = 0; row < height_; ++row) spheres[row].radius = radius(at(row, column));
    }
    for (std::size_t row = 0; row < surfaces.size(); ++row)
      surfaces[row].color = three(row, color, channel);
    if (!is_in_range) return std::nullopt;
    return FrameBuilder(std::move(spheres), std::move(surfaces), rounding);
  }

 private:
  Number at(std::size_t row, std::size_t column) const {
    Number number = 0;
    std::memcpy(&number, cells_ + (row * width_ + column) * sizeof number, sizeof number);
    return number;
  }

  template <class Store>
  Vec3 three(std::size_t row, const std::array<std::size_t, 3>& columns, const Store& store) const {
    return {store(at(row, columns[0])), store(at(row, columns[1])), store(at(row, columns[2]))};
  }

  const char* cells_;
  std::size_t width_, height_;
};

}  // namespace

std::optional<FrameBuilder> read_plain_rows(std::string_view rows, const NpyHeader& header,
                                            const Columns& columns) {
  if (!header.is_floating || header.is_swapped || !columns.wanted().empty()) return std::nullopt;
  for (const Column other : {Column::kDiameter, Column::kMaterial, Column::kType}) {
    if (columns.has(other)) return std::nullopt;
  }
  return header.item_size == sizeof(float) ? PlainTable<float>(rows, header.columns).read(columns)
                                           : PlainTable<double>(rows, header.columns).read(columns);
}

}  // namespace spherelab
