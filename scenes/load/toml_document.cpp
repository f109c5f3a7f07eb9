#include "scenes/load/toml_document.h"

#include <algorithm>

#include "support/files/line_reader.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// toml++ limits how deep values nest, but not keys, and overflows the stack on a.a.a.a...
bool has_too_deep_a_key(std::string_view line) {
  std::size_t dots = 0;
  char quote = 0;
  for (std::size_t i = 0; i < line.size() && dots < limits::kKeyDepth; ++i) {
    const char c = line[i];
    if (quote != 0) {
      i += quote == '"' && c == '\\' ? 1 : 0;
      quote = c == quote ? '\0' : quote;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '#') {
      break;
    } else {
      dots = c == ',' ? 0 : dots + (c == '.' ? 1 : 0);
    }
  }
  return dots == limits::kKeyDepth;
}

}  // namespace

toml::table parse_document(const std::filesystem::path& path) {
  const std::string text = read_text(path);
  const std::vector<std::string_view> lines = split(text, '\n');
  if (const auto deep = std::ranges::find_if(lines, has_too_deep_a_key); deep != lines.end()) {
    throw InputError("{}:{}: a key has more than {} parts", path.string(), deep - lines.begin() + 1,
                     limits::kKeyDepth);
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError("{}:{}: {}", path.string(), error.source().begin.line, error.description());
  }
}

}  // namespace spherelab
