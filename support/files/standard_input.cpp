#include "support/files/standard_input.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>

#include "support/input_error.h"

namespace spherelab {
namespace {

std::filesystem::path save_standard_input() {
  if (isatty(STDIN_FILENO) != 0) {
    throw InputError("- stands for standard input, which is the terminal; pipe a file into it");
  }
  constexpr const char* kOwn = "/proc/self/fd/0";
  std::error_code error;
  if (std::filesystem::is_regular_file(kOwn, error) && lseek(STDIN_FILENO, 0, SEEK_CUR) == 0)
    return kOwn;

  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  const auto refuse = [&](const std::string& cause) {
    throw InputError("cannot keep standard input in {}: {}; TMPDIR names another folder",
                     folder.string(), cause);
  };
  std::string name = folder / "spherelab-XXXXXX";
  const int copy = mkostemp(name.data(), O_CLOEXEC);
  if (copy < 0) refuse(std::generic_category().message(errno));
  unlink(name.c_str());

  // The input may have no end.
  std::uintmax_t room = std::filesystem::space(folder, error).available / 2;
  std::string piece(1U << 20, '\0');
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), stdin)) {
    if (count > room || write(copy, piece.data(), count) != static_cast<ssize_t>(count))
      refuse("it would take more than half of the free space");
    room -= count;
  }
  if (std::ferror(stdin) != 0)
    throw InputError("cannot read standard input: {}", std::generic_category().message(errno));
  lseek(copy, 0, SEEK_SET);
  dup2(copy, STDIN_FILENO);
  close(copy);
  return kOwn;
}

}  // namespace

const std::filesystem::path& saved_standard_input() {
  static const std::filesystem::path kSaved = save_standard_input();
  return kSaved;
}

}  // namespace spherelab
