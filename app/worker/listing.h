#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace spherelab {

/// A line of one of a Listing's sources.
struct Place {
  std::uint32_t source;
  int line;

  bool operator==(const Place&) const = default;
  bool operator<(const Place& other) const {
    return source != other.source ? source < other.source : line < other.line;
  }
};

/// PTX or SASS, without its line directives.
struct Assembly {
  std::string text;
  /// Each is a source line, and then the calls through which it was inlined. The first is empty.
  std::vector<std::vector<Place>> origins{1};
  std::vector<std::uint32_t> origin_of_row;  ///< 0 for all but instructions.
  std::string note;                          ///< Why there is no text, or no origins.
};

struct SourceFile {
  std::string name, text;
};

/// One variant's code, for reading.
struct Listing {
  int architecture = 0;
  std::vector<SourceFile> sources;  ///< The user's own come first.
  Assembly ptx, sass;
};

}  // namespace spherelab
