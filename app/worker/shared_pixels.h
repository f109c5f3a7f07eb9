#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "kernels/post/tone_map.h"
#include "support/process/descriptor.h"

namespace spherelab {

/// Two pictures' worth of memory that the viewer and its worker both see: one is filled while the
/// other is shown. It has no name, so it goes away with the last process however that ends.
class SharedPixels {
 public:
  static constexpr std::uint32_t kSlots = 2;

  /// A picture is at most this wide and high. Only pages that are touched take memory.
  static constexpr std::uint32_t kMostSide = 8192;

  SharedPixels();

  /// Takes over the descriptor of another process's SharedPixels.
  explicit SharedPixels(int descriptor);

  int descriptor() const { return file_.number(); }
  std::span<kernel::Rgba8> slot(std::uint32_t index) const;

 private:
  Descriptor file_;
  std::shared_ptr<void> mapping_;
};

}  // namespace spherelab
