#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenes/particles/label_list.h"

namespace spherelab {

/// Gathers a Property, a particle at a time. One word makes words of all the numbers in it, as they
/// are spelled.
class PropertyList {
 public:
  void add_number(double number, std::string_view spelling = {});
  void add_word(std::string_view word);
  bool has_words() const { return !words_.empty(); }

  /// `room` is for as many particles as there may come to be.
  void append(PropertyList&& other, std::size_t room);

  /// It has no name yet.
  Property take() &&;

 private:
  void spell_numbers();

  std::vector<double> numbers_;
  std::string spellings_;
  LabelList words_;
};

}  // namespace spherelab
