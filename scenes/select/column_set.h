#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/particles/particles.h"
#include "scenes/select/expression.h"

namespace spherelab {

/// A value for each particle of a frame. It refers to the frame, and holds no copy.
struct ColumnView {
  enum class Kind { kNumbers, kFloats, kTruths, kWords };

  Kind kind;

  /// Gives the values from a particle on, unless they are words. A truth is 1 or 0.
  std::function<void(std::size_t first, std::span<double> values)> read = {};

  std::span<const std::uint32_t> indices = {};  ///< Into `words`.
  std::span<const std::string> words = {};
  std::span<const std::string> aliases = {};  ///< None, or another spelling of each word.
};

/// What a style has made of the particles. Where it is empty, the file's own values count.
struct Renaming {
  std::vector<std::string> types, elements;  ///< For each of the file's types.
  std::function<double(std::size_t)> radius_of;
};

/// What every frame has, and what no column of a file can take the place of.
constexpr std::array<std::string_view, 6> kOwnColumns{"type", "x", "y", "z", "radius", "index"};

/// The names that an expression can use on one frame, which must outlive this.
class ColumnSet {
 public:
  explicit ColumnSet(const Particles& particles, Renaming renaming = {});

  const Particles& particles() const { return particles_; }

  /// In any letter case. Sets such as `water` are columns of truths.
  std::optional<ColumnView> find(std::string_view name) const;

  /// The file's own column, even where one of `kOwnColumns` has its name.
  std::optional<ColumnView> of_file(std::string_view name) const;

  /// Without the sets.
  std::vector<std::string> names() const;

  /// The name of each column that was kept, and that particle's value unless it is missing.
  std::vector<std::pair<std::string, std::string>> texts_of(std::size_t particle) const;

  /// The message for a name that `find` does not know.
  std::string unknown(std::string_view name) const;

 private:
  std::optional<ColumnView> own(std::string_view name) const;
  std::optional<ColumnView> derived(std::string_view name) const;
  std::optional<ColumnView> set(std::string_view name) const;
  std::optional<ColumnView> speed() const;

  const Particles& particles_;
  Renaming renaming_;
};

/// Adds the columns that a reader must keep for `name` to be found, if they are not among `wanted`.
void want_column(std::string_view name, std::vector<std::string>& wanted);
void want_columns(const Expression& expression, std::vector<std::string>& wanted);

}  // namespace spherelab
