#include "tests/support/scratch.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "support/files/input_file.h"
#include "support/files/output_file.h"

namespace spherelab::test {

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "spherelab-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  create_directories((folder_ / name).parent_path());
  write_file(path(name), bytes);
  return path(name);
}

std::string Scratch::read(std::string_view name) const { return read_whole_file(path(name)); }

std::vector<std::string> Scratch::names() const {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    found.push_back(entry.path().filename());
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::filesystem::path source_path(std::string_view name) {
  return std::filesystem::path(SPHERELAB_SOURCE_DIR) / name;
}

std::filesystem::path kernel_cache() {
  if (const char* const shared = std::getenv("SPHERELAB_CACHE_DIR")) return shared;
  static const Scratch kOwn;
  return kOwn.folder();
}

}  // namespace spherelab::test
