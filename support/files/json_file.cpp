#include "support/files/json_file.h"

#include "support/files/line_reader.h"
#include "support/limits.h"

namespace spherelab {

nlohmann::json read_json(const std::filesystem::path& path) {
  LineReader lines(path);
  try {
    return nlohmann::json::parse(read_text(lines, limits::kJsonBytes));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view message = error.what();
    throw InputError("{}: this is not JSON: {}", path.string(),
                     message.substr(message.find("] ") + 2, 200));
  }
}

}  // namespace spherelab
