#pragma once

#include <string>
#include <vector>

namespace spherelab {

/// The text of -o, in which %d or %0Nd stands for a picture's number, and %% for %. Any other %
/// is just that.
class OutputName {
 public:
  explicit OutputName(std::string text) : text_(std::move(text)) {}

  /// With no number, whatever it looks like.
  static OutputName exactly(const std::string& name);

  /// NAME.png, or NAME-%04d.png, for a scene or a series.
  static OutputName after(const std::vector<std::string>& names, bool is_numbered);

  const std::string& text() const { return text_; }
  bool is_numbered() const { return of(0) != of(1); }
  std::string of(std::size_t number) const;

 private:
  std::string text_;
};

/// A scene's name without folder, extensions and the marks of a series: "run" for
/// "a/run.*.dump.gz".
std::string stem_of(const std::string& scene);

}  // namespace spherelab
