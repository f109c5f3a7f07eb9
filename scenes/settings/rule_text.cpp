#include "scenes/settings/rule_text.h"

#include <fmt/format.h>

#include "scenes/select/expression.h"
#include "scenes/settings/color_text.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr Names<Representation, 4> kRepresentationNames{
    "representation", {"spheres", "ball-and-stick", "sticks", "trace"}};

constexpr std::string_view kRuleExample = "as in 'water: color=skyblue opacity=0.2'";
constexpr std::string_view kRuleBlanks = " \t\r\n";

std::string_view without(std::string_view text, std::string_view ends) {
  text.remove_prefix(std::min(text.find_first_not_of(ends), text.size()));
  return text.substr(0, text.find_last_not_of(ends) + 1);
}

/// The first that is not in a quoted word. A quote within a word, as in C1', opens nothing.
std::size_t find_unquoted(std::string_view text, char wanted) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == wanted) return at;
    const bool begins_word =
        at == 0 ||
        std::string_view(" \t\r\n(,=<>+-*/!&|").find(text[at - 1]) != std::string_view::npos;
    if (begins_word && (c == '"' || c == '\'' || c == '`')) {
      if (const std::size_t close = text.find(c, at + 1); close != std::string_view::npos)
        at = close;
    }
  }
  return std::string_view::npos;
}

StyleRule parse_rule(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos)
    throw InputError("{} needs a selection, a colon and a look, {}", in_quotes(text), kRuleExample);
  StyleRule rule;
  rule.selection = text.substr(0, colon);
  // A value runs up to the next key, so three numbers may have spaces between them.
  const std::vector<std::string_view> pieces = split(text.substr(colon + 1), '=');
  std::string_view key = without(pieces.front(), kRuleBlanks);
  if (pieces.size() == 1 && !key.empty())
    throw InputError("{} needs the form KEY=VALUE, {}", in_quotes(key), kRuleExample);
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const std::string_view piece = without(pieces[i], kRuleBlanks);
    const std::size_t end =
        i + 1 == pieces.size() ? piece.size() : piece.find_last_of(" \t\r\n,") + 1;
    set_look(rule, key, without(piece.substr(0, end), " \t\r\n,\"'"));
    key = piece.substr(end);
  }
  return rule;
}

}  // namespace

void set_look(StyleRule& rule, std::string_view key, std::string_view value) {
  index_of_name("key", key, kLookKeys);
  const auto number = [&](double low, double high) {
    return checked_range(key, parse_number(key, value), low, high);
  };
  if (key == "color") rule.color = parse_srgb(key, value);
  if (key == "radius") rule.radius = number(limits::kSmallestRadius, limits::kLargestLength);
  if (key == "opacity") rule.opacity = number(0, 1);
  if (key == "as") rule.representation = kRepresentationNames.parse(value);
}

void add_rule(StyleRule rule, std::vector<StyleRule>& rules) {
  rule.selection = Expression(std::string(without(rule.selection, kRuleBlanks))).text();
  if (!rule.color && !rule.radius && !rule.opacity && !rule.representation)
    throw InputError("{} needs {}", in_quotes(rule.selection), either_of(kLookKeys));
  std::erase(rules, rule);
  rules.push_back(std::move(rule));
}

void add_rules(std::string_view text, std::vector<StyleRule>& rules) {
  while (!text.empty()) {
    const std::size_t end = std::min(find_unquoted(text, kRuleSeparator), text.size());
    const std::string_view one = without(text.substr(0, end), kRuleBlanks);
    if (one == "none") {
      rules.clear();
    } else if (!one.empty()) {
      add_rule(parse_rule(one), rules);
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

std::string text_of_rules(const std::vector<StyleRule>& rules) {
  std::string text;
  for (const StyleRule& rule : rules) {
    if (!text.empty()) text += {kRuleSeparator, ' '};
    text += rule.selection + ":";
    if (rule.color) text += fmt::format(" color=#{:06x}", *rule.color);
    if (rule.radius) text += fmt::format(" radius={}", *rule.radius);
    if (rule.opacity) text += fmt::format(" opacity={}", *rule.opacity);
    if (rule.representation)
      text += fmt::format(" as={}", kRepresentationNames.of(*rule.representation));
  }
  return text;
}

}  // namespace spherelab
