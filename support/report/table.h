#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace spherelab {

enum class Align { kLeft, kRight };

struct Heading {
  std::string title;
  Align align = Align::kRight;
};

/// Rows of text, which stays text in every form: each one escapes what it must.
class Table {
 public:
  explicit Table(std::vector<Heading> headings);

  /// A short row is filled with empty cells.
  void add(std::vector<std::string> cells);

  std::string as_text(std::string_view indent = "") const;
  std::string as_markdown() const;
  std::string as_csv() const;

 private:
  using Rows = std::vector<std::vector<std::string>>;

  /// Pads each cell to its column's width.
  Rows aligned(Rows rows) const;

  std::vector<Heading> headings_;
  Rows rows_;  ///< The first is the headings' titles.
};

/// Escaped, and on one line.
std::string markdown_text(std::string_view text);

/// Three or four significant digits, never with an exponent.
std::string with_digits(double value);

/// 1,234,567
std::string with_commas(std::uint64_t count);

}  // namespace spherelab
