#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/model/style.h"

// A StyleRule as text: `EXPRESSION: KEY=VALUE ...`. What is wrong is an InputError.

namespace spherelab {

constexpr char kRuleSeparator = ';';
constexpr std::array<std::string_view, 4> kLookKeys{"color", "radius", "opacity", "as"};

void set_look(StyleRule& rule, std::string_view key, std::string_view value);

/// An equal rule before it has no effect any more, and goes.
void add_rule(StyleRule rule, std::vector<StyleRule>& rules);

/// Those between separators. The word "none" forgets the ones before it.
void add_rules(std::string_view text, std::vector<StyleRule>& rules);

std::string text_of_rules(const std::vector<StyleRule>& rules);

}  // namespace spherelab
