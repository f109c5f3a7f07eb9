#include "support/process/child.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "support/files/input_file.h"
#include "support/process/descriptor.h"

namespace spherelab {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = const_cast<char*>(texts[i].c_str());
  return pointers;
}

std::vector<std::string> whole_environment(std::vector<std::string> chosen) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text(*entry);
    const auto overrides = [&](const std::string& own) {
      return own.starts_with(text.substr(0, text.find('=') + 1));
    };
    if (std::ranges::none_of(chosen, overrides)) chosen.emplace_back(text);
  }
  return chosen;
}

std::string text_in(const Descriptor& file) {
  return read_whole_file("/proc/self/fd/" + std::to_string(file.number()));
}

}  // namespace

std::filesystem::path own_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

pid_t start_child(const std::vector<std::string>& words,
                  const std::vector<std::string>& environment,
                  const std::vector<std::pair<int, int>>& descriptors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [ours, theirs] : descriptors)
    posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  pid_t id = 0;
  const int error =
      posix_spawnp(&id, words.front().c_str(), &actions, nullptr, pointers_to(words).data(),
                   pointers_to(whole_environment(environment)).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot run " + words.front());
  return id;
}

void replace_process(const std::vector<std::string>& words) {
  execv(words.front().c_str(), pointers_to(words).data());
  throw std::system_error(errno, std::generic_category(), "cannot run " + words.front());
}

int wait_for_child(pid_t id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

ChildResult run_child(const std::vector<std::string>& words,
                      const std::vector<std::string>& environment) {
  // Unlike a pipe, neither can fill up while the other is being read.
  const Descriptor out(memfd_create("out", MFD_CLOEXEC), "cannot make a temporary file");
  const Descriptor err(memfd_create("err", MFD_CLOEXEC), "cannot make a temporary file");
  const int code = wait_for_child(start_child(
      words, environment, {{out.number(), STDOUT_FILENO}, {err.number(), STDERR_FILENO}}));
  return {code, text_in(out), text_in(err)};
}

}  // namespace spherelab
