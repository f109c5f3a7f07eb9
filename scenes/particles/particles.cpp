#include "scenes/particles/particles.h"

#include "scenes/particles/label_list.h"

namespace spherelab {

void Particles::take_column_as_words() {
  if (column_numbers.empty()) return;
  LabelList words;
  words.add_each(column_spellings);
  column_labels = std::move(words).take();
  column_numbers = {};
  column_spellings = {};
}

}  // namespace spherelab
