#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenes/model/color_map.h"

namespace spherelab {

/// The usual colour of an element, by its symbol.
Srgb element_color(std::string_view symbol);

/// For particles of which nothing is known. Grey would be pale on a white page.
kernel::Vec3 untyped_color();

/// Numbers by their value, and then words, with A2 before A10.
bool label_precedes(std::string_view a, std::string_view b);

struct LabelOrder {
  bool operator()(std::string_view a, std::string_view b) const { return label_precedes(a, b); }
};

/// Colours for labels, which readers with any common colour blindness can tell apart. A label's
/// colour depends only on the labels given here, so it is the same in every frame and process.
class Palette {
 public:
  static constexpr std::size_t kSize = 12;

  explicit Palette(std::vector<std::string> labels = {});

  /// In order.
  const std::vector<std::string>& labels() const { return labels_; }

  Srgb color_of(std::string_view label) const;

 private:
  std::vector<std::string> labels_;
  bool is_numbered_;  ///< Then type 2 has the second colour, even where there is no type 1.
};

}  // namespace spherelab
