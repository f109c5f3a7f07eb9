// Any text, as a selection and as a style, is either refused with an InputError or works.

#include <cstdlib>

#include "scenes/select/evaluate.h"
#include "scenes/settings/rule_text.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

Particles few_atoms() {
  Particles particles;
  particles.spheres = {{{0, 0, 0}, 1}, {{1.5f, 0, 0}, 2}, {{0, -1e12f, 3}, 1}};
  particles.topology.types = {{"C", "O"}, {0, 1, 1}};
  particles.topology.types_are_elements = true;
  particles.topology.is_water = {false, false, true};
  particles.properties = {{"residue", {}, {{"ALA", "", "HOH"}, {0, 1, 2}}, ""},
                          {"name", {}, {{"1", "2"}, {0, 1, 0}}, ""},
                          {"resid", {1, NAN, 2}, {}, ""},
                          {"vx", {1, NAN, HUGE_VAL}, {}, ""},
                          {"vy", {0, -2, 1e38}, {}, ""}};
  particles.column_names = {"residue", "name", "resid", "vx", "vy"};
  return particles;
}

void try_as_expression(const std::string& text) {
  static const Particles kAtoms = few_atoms();
  std::vector<std::string> notes;
  if (evaluate(Expression(text), ColumnSet(kAtoms), notes).numbers.size() != 3) std::abort();
  for (const int value : selected_by(Expression(text), ColumnSet(kAtoms), notes)) {
    if (value > 1) std::abort();
  }
}

}  // namespace
}  // namespace spherelab

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace spherelab;
  const std::string text(data, size);
  std::vector<StyleRule> rules, again;
  try {
    if (text.find(':') == std::string::npos) try_as_expression(text);
    add_rules(text, rules);
  } catch (const InputError&) {
    return 0;
  }
  // A picture's record must give the same rules back.
  add_rules(text_of_rules(rules), again);
  if (again != rules) std::abort();
  return 0;
}
