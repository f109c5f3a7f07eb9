#include "scenes/particles/particles.h"

#include <algorithm>

#include "scenes/particles/label_list.h"
#include "support/text/names.h"

namespace spherelab {

void Property::take_as_words() {
  if (numbers.empty()) return;
  LabelList words;
  words.add_each(spellings);
  labels = std::move(words).take();
  numbers = {};
  spellings = {};
}

const Property* Particles::property(std::string_view name) const {
  const auto found = std::ranges::find(properties, lower_case(name), [](const Property& property) {
    return lower_case(property.name);
  });
  return found == properties.end() ? nullptr : &*found;
}

}  // namespace spherelab
