#include "tests/support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <stdexcept>

#include "scenes/text/numbers.h"

namespace spherelab::test {

Program::Program(const Scratch& folder, const Launch& launch) {
  static const Scratch kCache;
  std::vector<std::string> words{"env", "SPHERELAB_CACHE_DIR=" + kCache.folder().string()};
  words.insert(words.end(), launch.environment.begin(), launch.environment.end());
  words.push_back(std::filesystem::canonical("/proc/self/exe").parent_path() / "spherelab");
  words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();

  const std::string out = streams_.write("out", "");
  const std::string err = streams_.write("err", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.folder().c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO,
                                   (launch.error_path.empty() ? err : launch.error_path).c_str(),
                                   O_WRONLY | O_NOCTTY, 0);
  const int error = posix_spawnp(&id_, "env", &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start spherelab");
}

Finished Program::wait() const {
  int status = 0;
  waitpid(id_, &status, 0);
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), streams_.read("out"),
          streams_.read("err")};
}

Finished run(const Scratch& folder, std::string_view command_line,
             const std::vector<std::string>& environment) {
  Launch launch{{}, environment};
  for (const std::string_view word : split(command_line, ' ')) {
    if (!word.empty()) launch.arguments.emplace_back(word);
  }
  return Program(folder, launch).wait();
}

}  // namespace spherelab::test
