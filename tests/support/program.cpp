#include "tests/support/program.h"

#include <fcntl.h>

#include <algorithm>

#include "support/process/child.h"
#include "support/process/descriptor.h"
#include "support/text/numbers.h"

namespace spherelab::test {

Program::Program(const Scratch& folder, const Launch& launch) {
  std::vector<std::string> words{"/usr/bin/env", "--chdir", folder.folder(),
                                 own_path().parent_path() / "spherelab"};
  words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
  std::vector<std::string> environment = launch.environment;
  const std::string cache = "SPHERELAB_CACHE_DIR=";
  if (std::none_of(environment.begin(), environment.end(),
                   [&](const std::string& entry) { return entry.starts_with(cache); })) {
    environment.push_back(cache + kernel_cache().string());
  }

  const auto opened = [](const std::string& path) {
    return Descriptor(open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC), "cannot open a stream");
  };
  const std::string own_errors = streams_.write("err", "");
  const Descriptor out = opened(streams_.write("out", ""));
  const Descriptor err = opened(launch.error_path.empty() ? own_errors : launch.error_path);
  id_ = start_child(words, environment,
                    {{out.number(), STDOUT_FILENO}, {err.number(), STDERR_FILENO}});
}

Finished Program::wait() const {
  return {wait_for_child(id_), streams_.read("out"), streams_.read("err")};
}

std::string beside_tests(std::string_view name) { return own_path().parent_path() / name; }

Finished run(const Scratch& folder, std::string_view command_line,
             const std::vector<std::string>& environment) {
  Launch launch{{}, environment};
  for (const std::string_view word : split(command_line, ' ')) {
    if (!word.empty()) launch.arguments.emplace_back(word);
  }
  return Program(folder, launch).wait();
}

}  // namespace spherelab::test
