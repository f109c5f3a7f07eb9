#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace spherelab {

/// The values of one tag, without quotes. CIF's ? and . are empty, and so are rows past the last.
class CifColumn {
 public:
  void add(std::string_view value) {
    ends_.push_back(static_cast<std::uint32_t>(text_.append(value).size()));
  }

  std::size_t size() const { return ends_.size() - 1; }
  std::string_view operator[](std::size_t row) const {
    return row < size() ? std::string_view(text_).substr(ends_[row], ends_[row + 1] - ends_[row])
                        : "";
  }

 private:
  std::string text_;
  std::vector<std::uint32_t> ends_{0};
};

/// By tag, in lower case.
using CifBlock = std::map<std::string, CifColumn>;

/// An empty one if there is no such tag.
inline const CifColumn& column_in(const CifBlock& block, const std::string& tag) {
  static const CifColumn kNone;
  const auto found = block.find(tag);
  return found == block.end() ? kNone : found->second;
}

/// The data blocks of a CIF, with those of their tags that begin with one of `prefixes`. Throws a
/// std::runtime_error that names `file` and the line if the syntax is broken.
std::vector<CifBlock> parse_cif(const std::string& text, const std::string& file,
                                const std::vector<std::string>& prefixes);

}  // namespace spherelab
