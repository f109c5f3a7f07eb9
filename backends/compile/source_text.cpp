#include "backends/compile/source_text.h"

#include <utility>

#include "backends/compile/embedded.h"
#include "support/failure.h"
#include "support/files/input_file.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {

std::string source_text(const std::string& file) {
  for (const EmbeddedFile& built_in : embedded_files()) {
    if (built_in.name == file) return std::string(built_in.bytes);
  }
  std::string text;
  attempt([&] { text = read_whole_file(file); });
  return text;
}

std::string source_text(const SourceLine& line) {
  const std::string text = source_text(line.file);
  const std::vector<std::string_view> lines = split(text, '\n');
  if (line.line < 1 || std::cmp_greater(line.line, lines.size())) return "";
  return std::string(trim(lines[static_cast<std::size_t>(line.line - 1)]));
}

}  // namespace spherelab
