#include "app/viewer/worker_process.h"

#include <fmt/core.h>
#include <sys/socket.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "app/worker/serve.h"
#include "app/worker/wire.h"
#include "support/process/child.h"

namespace spherelab {

WorkerProcess::WorkerProcess(const SharedPixels& pixels, const std::vector<std::string>& flags) {
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  channel_.emplace(ends[0]);
  const Descriptor theirs(ends[1], "cannot make a socket");
  std::vector<std::string> words{own_path().parent_path() / "spherelab", "worker"};
  words.insert(words.end(), flags.begin(), flags.end());
  id_ = start_child(words, {},
                    {{theirs.number(), kWorkerSocket}, {pixels.descriptor(), kWorkerPixels}});
}

WorkerProcess::~WorkerProcess() {
  if (id_) end();
}

int WorkerProcess::end() {
  kill(*id_, SIGKILL);
  return wait_for_child(*std::exchange(id_, std::nullopt));
}

void WorkerProcess::send(const Request& request) { channel_->send(to_wire(request)); }

std::optional<Event> WorkerProcess::receive(int timeout_ms) {
  if (const auto bytes = channel_->receive(timeout_ms)) {
    auto message = from_wire<WorkerMessage>(*bytes);
    return message.reply ? Event(std::move(*message.reply)) : Event(std::move(message.activity));
  }
  if (!channel_->is_closed() || !id_) return std::nullopt;
  const int code = end();
  return event::WorkerEnded{code > 128
                                ? fmt::format("ended on a signal ({})", strsignal(code - 128))
                                : fmt::format("ended with code {}", code)};
}

}  // namespace spherelab
