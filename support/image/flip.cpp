#include "support/image/flip.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>

#include "support/image/flip_filters.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

using kernel::Vec3;

// The picture is worked on in square patches, which stay in the cache, with a margin for the
// filters.
constexpr int kPatch = 96;
constexpr int kMargin = FlipFilters::kReach;
constexpr int kPadded = kPatch + 2 * kMargin;

constexpr Vec3 kD65{0.950428545f, 1, 1.088900371f};

/// CIE XYZ, as fractions of white's.
Vec3 xyz_of(Vec3 rgb) {
  return {dot(rgb, {0.41238656f, 0.35759149f, 0.18045049f}) / kD65.x,
          dot(rgb, {0.21263682f, 0.71518298f, 0.07218020f}),
          dot(rgb, {0.01933062f, 0.11919716f, 0.95037259f}) / kD65.z};
}

/// Kept within what a screen can show.
Vec3 screen_color_of(Vec3 xyz) {
  xyz = xyz * kD65;
  return {kernel::saturate(dot(xyz, {3.24100328f, -1.53739893f, -0.49861586f})),
          kernel::saturate(dot(xyz, {-0.96922433f, 1.87593007f, 0.04155422f})),
          kernel::saturate(dot(xyz, {0.05563942f, -0.20401120f, 1.05714893f}))};
}

/// L*a*b*, with the Hunt effect: dark colours look less colourful.
Vec3 hunt_lab_of(Vec3 rgb) {
  const auto curve = [](float t) {
    constexpr float kKnee = 6.0f / 29;
    return t > kKnee * kKnee * kKnee ? std::cbrt(t) : t / (3 * kKnee * kKnee) + 4.0f / 29;
  };
  const Vec3 xyz = xyz_of(rgb);
  const float y = curve(xyz.y);
  const float lightness = 116 * y - 16;
  return {lightness, 5 * lightness * (curve(xyz.x) - y), 2 * lightness * (y - curve(xyz.z))};
}

float norm_of(float a, float b) { return std::sqrt(a * a + b * b); }

/// The HyAB distance, compressed.
float color_distance(Vec3 rgb, Vec3 other) {
  const Vec3 apart = hunt_lab_of(rgb) - hunt_lab_of(other);
  return std::pow(std::abs(apart.x) + norm_of(apart.y, apart.z), 0.7f);
}

/// What the eye makes of one pixel and those around it.
struct Percept {
  Vec3 color;
  float edge, point;
};

float flip_of(const Percept& a, const Percept& b) {
  static const float kGreatestDistance = color_distance({0, 1, 0}, {0, 0, 1});
  if (a.color.x == b.color.x && a.color.y == b.color.y && a.color.z == b.color.z) return 0;
  // Large distances all look alike, so the top 60% of them get only 5% of the scale.
  const float share = color_distance(a.color, b.color) / kGreatestDistance;
  const float color =
      share < 0.4f ? share * (0.95f / 0.4f) : 0.95f + (share - 0.4f) * (0.05f / 0.6f);
  const float feature = std::max(std::abs(a.edge - b.edge), std::abs(a.point - b.point));
  return std::pow(color, 1 - std::sqrt(feature / std::sqrt(2.0f)));
}

const std::array<float, 256>& linear_of_bytes() {
  static const auto kTable = [] {
    std::array<float, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
      const double x = static_cast<double>(byte) / 255;
      table[byte] =
          static_cast<float>(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
    }
    return table;
  }();
  return kTable;
}

using PatchRow = std::array<float, kPatch>;

/// Filters kPatch values from `first` on, with neighbours that lie `step` apart.
PatchRow filtered(const float* first, std::ptrdiff_t step, const Taps& taps) {
  PatchRow sums;
  for (std::size_t x = 0; x < sums.size(); ++x) sums[x] = taps.weights[0] * first[x];
  const float* before = first;
  const float* after = first;
  for (const float weight : std::span(taps.weights).subspan(1)) {
    before -= step;
    after += step;
    for (std::size_t x = 0; x < sums.size(); ++x)
      sums[x] += weight * (after[x] + taps.mirror * before[x]);
  }
  return sums;
}

/// A patch and its margins above and below, filtered along the rows.
class HalfFiltered {
 public:
  void set(int row, const std::array<float, kPadded>& values, const Taps& taps) {
    std::ranges::copy(filtered(&values[kMargin], 1, taps),
                      values_.begin() + std::ptrdiff_t{row} * kPatch);
  }
  PatchRow finished(int row, const Taps& taps) const {
    return filtered(values_.data() + std::ptrdiff_t{row + kMargin} * kPatch, kPatch, taps);
  }

 private:
  std::vector<float> values_ = std::vector<float>(std::size_t{kPadded} * kPatch);
};

/// Of a picture, without the margin.
struct Patch {
  int left, top, width, height;
};

/// Past its border, a picture repeats its outermost pixels.
std::uint32_t within(int at, std::uint32_t size) {
  return static_cast<std::uint32_t>(std::clamp(at, 0, static_cast<int>(size) - 1));
}

/// One picture's patch as the eye sees it.
class SeenPatch {
 public:
  void load(const DisplayImage& image, const Patch& patch) {
    const std::array<float, 256>& linear = linear_of_bytes();
    // Opponent colours. YCxCz scales and shifts them, which filtering would only have to undo.
    std::array<float, kPadded> luminance{}, red_green{}, blue_yellow{};
    for (int row = 0; row < patch.height + 2 * kMargin; ++row) {
      const Rgba8* pixels = &image.at(0, within(patch.top + row - kMargin, image.height));
      for (std::size_t x = 0; x < kPadded; ++x) {
        const Rgba8 p =
            over_black(pixels[within(patch.left + static_cast<int>(x) - kMargin, image.width)]);
        const Vec3 xyz = xyz_of({linear[p.red], linear[p.green], linear[p.blue]});
        luminance[x] = xyz.y;
        red_green[x] = xyz.x - xyz.y;
        blue_yellow[x] = xyz.y - xyz.z;
      }
      luminance_.set(row, luminance, filters_.luminance);
      red_green_.set(row, red_green, filters_.red_green);
      wide_.set(row, blue_yellow, filters_.blue_yellow_wide);
      narrow_.set(row, blue_yellow, filters_.blue_yellow_narrow);
      across_.set(row, luminance, filters_.across);
      edge_.set(row, luminance, filters_.edge);
      point_.set(row, luminance, filters_.point);
    }
  }

  std::array<Percept, kPatch> row(int y) const {
    const PatchRow luminance = luminance_.finished(y, filters_.luminance);
    const PatchRow red_green = red_green_.finished(y, filters_.red_green);
    const PatchRow wide = wide_.finished(y, filters_.blue_yellow_wide);
    const PatchRow narrow = narrow_.finished(y, filters_.blue_yellow_narrow);
    const PatchRow edge_x = edge_.finished(y, filters_.across);
    const PatchRow edge_y = across_.finished(y, filters_.edge);
    const PatchRow point_x = point_.finished(y, filters_.across);
    const PatchRow point_y = across_.finished(y, filters_.point);
    std::array<Percept, kPatch> percepts{};
    for (std::size_t x = 0; x < percepts.size(); ++x) {
      const float blue_yellow = narrow[x] + filters_.wide_share * (wide[x] - narrow[x]);
      percepts[x] = {
          screen_color_of({luminance[x] + red_green[x], luminance[x], luminance[x] - blue_yellow}),
          norm_of(edge_x[x], edge_y[x]), norm_of(point_x[x], point_y[x])};
    }
    return percepts;
  }

 private:
  FlipFilters filters_;
  HalfFiltered luminance_, red_green_, wide_, narrow_, across_, edge_, point_;
};

/// As far as the filters reach.
bool are_equal_around(const Patch& patch, const DisplayImage& a, const DisplayImage& b) {
  const std::uint32_t left = within(patch.left - kMargin, a.width);
  const std::uint32_t count = within(patch.left + patch.width + kMargin - 1, a.width) + 1 - left;
  for (int row = -kMargin; row < patch.height + kMargin; ++row) {
    const std::uint32_t y = within(patch.top + row, a.height);
    if (std::memcmp(&a.at(left, y), &b.at(left, y), count * sizeof(Rgba8)) != 0) return false;
  }
  return true;
}

void fill_patch(FlipMap& map, const Patch& patch, const SeenPatch& first, const SeenPatch& second) {
  for (int y = 0; y < patch.height; ++y) {
    const auto a = first.row(y);
    const auto b = second.row(y);
    std::transform(
        a.begin(), a.begin() + patch.width, b.begin(),
        &map.at(static_cast<std::uint32_t>(patch.left), static_cast<std::uint32_t>(patch.top + y)),
        flip_of);
  }
}

}  // namespace

FlipMap flip_map(const DisplayImage& reference, const DisplayImage& image) {
  const auto width = static_cast<int>(image.width);
  const auto height = static_cast<int>(image.height);
  std::vector<Patch> patches;
  for (int top = 0; top < height; top += kPatch) {
    for (int left = 0; left < width; left += kPatch) {
      const Patch patch{left, top, std::min(kPatch, width - left), std::min(kPatch, height - top)};
      if (!are_equal_around(patch, reference, image)) patches.push_back(patch);
    }
  }
  FlipMap map(image.width, image.height);
  parallel_for(patches.size(), 4, [&](std::size_t begin, std::size_t end) {
    SeenPatch first, second;
    for (const Patch& patch : std::span(patches).subspan(begin, end - begin)) {
      first.load(reference, patch);
      second.load(image, patch);
      fill_patch(map, patch, first, second);
    }
  });
  return map;
}

}  // namespace spherelab
