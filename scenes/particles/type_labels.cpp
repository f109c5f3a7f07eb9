#include "scenes/particles/type_labels.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "scenes/particles/elements.h"
#include "scenes/particles/label_list.h"
#include "scenes/particles/light_atoms.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

using LabelNames = std::vector<std::string>;

std::optional<unsigned> whole_label(std::string_view label) {
  const double number = to_number(label).value_or(-1);
  if (!(number >= 0 && number < 1e9) || number != std::floor(number)) return std::nullopt;
  return static_cast<unsigned>(number);
}

/// Quantum chemistry marks places where there is no atom.
bool is_dummy(std::string_view label) {
  const std::string lower = lower_case(label);
  return lower.empty() || lower == "x" || lower == "xx" || lower == "bq";
}

/// Of "Fe", "26", or a site or ion such as "Fe2" or "Fe3+".
std::optional<std::string_view> element_of_label(std::string_view label) {
  if (const auto number = whole_label(label)) return element_with_number(*number);
  return element_symbol(label.substr(0, label.find_first_of("0123456789_+-")));
}

bool could_be_elements(const LabelNames& names) {
  const auto fits = [](const std::string& name) {
    return is_dummy(name) || element_of_label(name);
  };
  return std::ranges::all_of(names, fits) && !std::ranges::all_of(names, is_dummy);
}

bool count_from_one(const LabelNames& names) {
  std::set<unsigned> numbers;
  for (const std::string& name : names) numbers.insert(whole_label(name).value_or(0));
  return *numbers.begin() == 1 && *numbers.rbegin() == numbers.size();
}

struct LabelGuess {
  LabelKind kind;
  std::string_view doubt = {};
};

LabelGuess guess_labels(const LabelNames& names, LabelHint hint) {
  if (hint == LabelHint::kTypes || !could_be_elements(names)) return {LabelKind::kTypes};
  if (hint == LabelHint::kAtomicNumbers) return {LabelKind::kElements};
  if (std::none_of(names.begin(), names.end(), whole_label)) {
    const auto is_bare = [](const std::string& name) {
      return is_dummy(name) || element_symbol(name);
    };
    if (std::ranges::all_of(names, is_bare)) return {LabelKind::kElements};
    return {LabelKind::kElements,
            "took labels such as C1 as elements; --labels types keeps them apart"};
  }
  if (hint == LabelHint::kSymbols) return {LabelKind::kTypes};
  if (count_from_one(names)) {
    return {LabelKind::kTypes,
            "took the labels as types, since they count from 1; --labels elements makes them "
            "atomic numbers"};
  }
  return {LabelKind::kElements,
          "took the labels as atomic numbers; --labels types makes them types"};
}

LabelNames symbols_of(const LabelNames& names, std::string_view file) {
  LabelNames symbols;
  for (const std::string& name : names) {
    const auto symbol = element_of_label(name);
    if (!symbol && !is_dummy(name)) {
      throw InputError("{}: the label {} is not an element; use --labels types", file,
                       in_quotes(name));
    }
    symbols.emplace_back(symbol.value_or(""));
  }
  return symbols;
}

void note_twins(const LabelNames& names, std::string_view file, Reading& reading) {
  std::map<std::string, std::string_view> spellings;
  for (const std::string& name : names) {
    const auto [first, is_new] = spellings.try_emplace(lower_case(name), name);
    if (is_new) continue;
    reading.notes.add(file, fmt::format("took {} and {} as two types", in_quotes(first->second),
                                        in_quotes(name)));
    return;
  }
}

}  // namespace

void interpret_labels(Particles& particles, LabelHint hint, std::string_view file,
                      Reading& reading) {
  if (particles.spheres.empty()) return;
  const LabelNames& names = particles.topology.types.names;
  if (names.empty() && reading.options().labels != LabelKind::kAuto &&
      reading.options().topology.empty()) {
    throw InputError("{} has no types or elements, so --labels does not apply", file);
  }
  if (reading.labels() == LabelKind::kAuto) {
    const LabelGuess guess = guess_labels(names, hint);
    reading.settle_labels(guess.kind);
    if (!guess.doubt.empty()) reading.notes.add(file, guess.doubt);
    if (guess.kind == LabelKind::kTypes) note_twins(names, file, reading);
  }
  if (reading.labels() != LabelKind::kElements || names.empty()) return;
  LabelNames symbols = symbols_of(names, file);
  // Not a bare symbol, an atomic number or an ion.
  correct_by_bonds(symbols, particles, reading, [&](std::size_t k) {
    return names[k].size() > 2 && !whole_label(names[k]) &&
           names[k].find_first_of("+-") == std::string::npos;
  });
  particles.topology.types = renamed(std::move(particles.topology.types), symbols);
  particles.topology.types_are_elements = true;
}

}  // namespace spherelab
