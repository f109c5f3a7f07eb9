#pragma once

#include <string>
#include <vector>

#include "scenes/model/scene.h"

namespace spherelab {

enum class LabelField { kTime, kStep, kFrame };

/// Text with fields such as {time:.1f} or {time/1000:.2f}. {{ and }} are braces.
class Label {
 public:
  /// Throws an InputError for an unknown field or a bad format.
  explicit Label(std::string_view text);

  bool has(LabelField field) const;
  /// Whether a field is multiplied or divided.
  bool converts() const;

  /// For the frame of `settings`. What the file does not say is a question mark.
  std::string filled(const Moment& moment, const Settings& settings) const;

 private:
  struct Slot {
    explicit Slot(std::string_view text);
    std::string filled(double value) const;

    std::string before;
    LabelField field;
    double times = 1, over = 1;
    std::string format;
  };

  std::vector<Slot> slots_;
  std::string ending_;
};

}  // namespace spherelab
