#include "scenes/formats/cif_document.h"

// Clang cannot read gemmi 0.5's CIF headers as C++20. So they are kept to this file, which is built
// as C++17 and is hidden from clang-tidy.
#ifndef __clang_analyzer__

#include <algorithm>
#include <gemmi/cif.hpp>

namespace spherelab {
namespace {

namespace cif = gemmi::cif;

/// `values` has a row of `tags` after another.
void keep_wanted(const std::vector<std::string>& tags, const std::vector<std::string>& values,
                 const std::vector<std::string>& prefixes, CifBlock& block) {
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const std::string tag = gemmi::to_lower(tags[i]);
    const auto begins_tag = [&](const std::string& prefix) {
      return gemmi::starts_with(tag, prefix);
    };
    if (std::none_of(prefixes.begin(), prefixes.end(), begins_tag)) continue;
    CifColumn& column = block[tag];
    for (std::size_t at = i; at < values.size(); at += tags.size()) {
      column.add(cif::as_string(values[at]));
    }
  }
}

}  // namespace

std::vector<CifBlock> parse_cif(const std::string& text, const std::string& file,
                                const std::vector<std::string>& prefixes) {
  const cif::Document document = cif::read_memory(text.data(), text.size(), file.c_str());
  std::vector<CifBlock> blocks(document.blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    for (const cif::Item& item : document.blocks[i].items) {
      if (item.type == cif::ItemType::Pair) {
        keep_wanted({item.pair[0]}, {item.pair[1]}, prefixes, blocks[i]);
      }
      if (item.type == cif::ItemType::Loop) {
        keep_wanted(item.loop.tags, item.loop.values, prefixes, blocks[i]);
      }
    }
  }
  return blocks;
}

}  // namespace spherelab

#endif
