#include "app/cli/console.h"

#include <unistd.h>

#include <cstdio>
#include <string>

#include "support/files/output_file.h"
#include "support/text/numbers.h"

namespace spherelab {

void print(std::string_view text) { write_file("-", text); }

void complain(std::string_view message) {
  constexpr std::string_view kPrefix = "spherelab: ";
  while (message.ends_with('\n')) message.remove_suffix(1);
  std::string text;
  for (const std::string_view line : split(message, '\n')) {
    text += text.empty() ? std::string(kPrefix) : std::string(kPrefix.size(), ' ');
    text.append(line).push_back('\n');
  }
  static_cast<void>(std::fputs(text.c_str(), stderr));
}

bool Console::shows_progress() const { return !quiet_ && isatty(STDERR_FILENO) != 0; }

}  // namespace spherelab
