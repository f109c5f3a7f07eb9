#include "scenes/particles/property_list.h"

#include <cmath>
#include <utility>

namespace spherelab {

void PropertyList::add_number(double number, std::string_view spelling) {
  if (has_words()) return words_.add(spelling);
  // Within a float's range, so that a colour scale can work with their differences.
  const auto rough = static_cast<float>(number);
  numbers_.push_back(std::isnormal(rough) ? number : rough);
  spellings_.append(spelling).push_back('\0');
}

void PropertyList::add_word(std::string_view word) {
  if (!numbers_.empty()) spell_numbers();
  words_.add(word);
}

void PropertyList::append(PropertyList&& other, std::size_t room) {
  if (has_words() || other.has_words()) {
    spell_numbers();
    other.spell_numbers();
  }
  if (!other.numbers_.empty()) numbers_.reserve(room);
  numbers_.insert(numbers_.end(), other.numbers_.begin(), other.numbers_.end());
  spellings_ += other.spellings_;
  words_.append(other.words_);
}

Property PropertyList::take() && {
  return {{}, std::move(numbers_), std::move(words_).take(), std::move(spellings_)};
}

void PropertyList::spell_numbers() {
  words_.add_each(std::exchange(spellings_, {}));
  numbers_ = {};
}

}  // namespace spherelab
