#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace spherelab {

/// Keywords and their text.
using Metadata = std::vector<std::pair<std::string, std::string>>;

inline std::optional<std::string> text_under(std::string_view keyword, const Metadata& metadata) {
  for (const auto& [own, text] : metadata) {
    if (own == keyword) return text;
  }
  return std::nullopt;
}

}  // namespace spherelab
