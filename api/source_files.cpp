#include "api/boundary.h"
#include "backends/compile/code_cache.h"
#include "support/digest.h"
#include "support/files/output_file.h"
#include "support/files/temporary_folder.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {

std::string file_with_source(const std::string& text, const std::string& name) {
  return at_boundary([&] {
    if (name.empty() || name.find('/') != std::string::npos)
      throw InputError("{} is not the name of a file", in_quotes(name));
    const auto write_under = [&](const std::filesystem::path& root) {
      const std::filesystem::path folder = root / digest(text).substr(0, 16);
      create_directories(folder);
      write_file(folder / name, text);
      return (folder / name).string();
    };
    // Compiled code is cached by its file's path, so that should be the same in every process.
    std::string path;
    const auto cache = default_cache_folder();
    if (cache && !attempt([&] { path = write_under(absolute(*cache) / "sources"); })) return path;
    static const TemporaryFolder kFolder;
    return write_under(kFolder / "sources");
  });
}

}  // namespace spherelab
