#include "support/process/isolated_worker.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <vector>

#include "support/files/input_file.h"
#include "support/process/child.h"

namespace spherelab {
namespace {

struct Envelope {
  std::uint64_t size;
  IsolatedWorker::Allowance allowance;
};

bool send_all(int socket, const void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count =
        send(socket, static_cast<const char*>(data) + done, size - done, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return true;
}

bool receive_all(int socket, void* data, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = recv(socket, static_cast<char*>(data) + done, size - done, 0);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return true;
}

bool send_message(int socket, std::string_view text, IsolatedWorker::Allowance allowance) {
  const Envelope envelope{text.size(), allowance};
  return send_all(socket, &envelope, sizeof envelope) && send_all(socket, text.data(), text.size());
}

/// A pipe that stayed open here would never end for whoever reads it.
void keep_only_descriptor(int kept) {
  std::vector<int> open_ones;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd"))
    open_ones.push_back(std::stoi(entry.path().filename()));
  for (const int number : open_ones) {
    if (number != kept) close(number);
  }
  // These take the lowest numbers, which are those of the standard streams.
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) open("/dev/null", O_RDWR);
}

void impose(IsolatedWorker::Allowance allowance, rlim_t bytes_in_use, rlimit most) {
  most.rlim_cur = std::min(most.rlim_cur, bytes_in_use + allowance.bytes);
  setrlimit(RLIMIT_AS, &most);
  const itimerval timer{{}, {static_cast<time_t>(allowance.seconds), 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void serve(int socket, IsolatedWorker::Work work) {
  keep_only_descriptor(socket);
  std::signal(SIGINT, SIG_IGN);  // The parent may want to finish its frame.
  std::signal(SIGPROF, SIG_DFL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  rlimit most{};
  getrlimit(RLIMIT_AS, &most);
  const rlim_t bytes_in_use =
      std::stoull(read_whole_file("/proc/self/statm")) * static_cast<rlim_t>(getpagesize());

  std::string request;
  for (Envelope envelope{}; receive_all(socket, &envelope, sizeof envelope);) {
    impose(envelope.allowance, bytes_in_use, most);
    request.resize(envelope.size);
    if (!receive_all(socket, request.data(), request.size())) return;
    if (!send_message(socket, work(request), {})) return;
  }
}

}  // namespace

std::optional<std::string> IsolatedWorker::run(std::string_view request, Allowance allowance) {
  if (!socket_) start();
  const int socket = socket_->number();
  // A child that waits for a lock uses no CPU time.
  const timeval patience{static_cast<time_t>(10 * allowance.seconds), 0};
  for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO})
    setsockopt(socket, SOL_SOCKET, option, &patience, sizeof patience);

  Envelope envelope{};
  if (send_message(socket, request, allowance) && receive_all(socket, &envelope, sizeof envelope) &&
      envelope.size <= allowance.bytes) {
    std::string reply(envelope.size, '\0');
    if (receive_all(socket, reply.data(), reply.size())) return reply;
  }
  stop();
  return std::nullopt;
}

void IsolatedWorker::start() {
  std::array ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  const Descriptor theirs(ends[1], "cannot make a socket");
  socket_.emplace(ends[0], "cannot make a socket");
  child_ = fork();
  if (child_ > 0) return;
  if (child_ < 0) {
    const int cause = errno;
    socket_.reset();
    throw std::system_error(cause, std::generic_category(), "cannot start a process");
  }
  try {
    serve(theirs.number(), work_);
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

void IsolatedWorker::stop() {
  if (!socket_) return;
  socket_.reset();
  kill(child_, SIGKILL);
  wait_for_child(child_);
}

}  // namespace spherelab
