#include "app/worker/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cstring>

namespace spherelab {

void Channel::send(std::string_view message) {
  const std::size_t size = message.size();
  outgoing_.append(reinterpret_cast<const char*>(&size), sizeof size).append(message);
  pump(0);
}

void Channel::flush() {
  while (!outgoing_.empty() && !closed_) pump(kForever);
}

std::optional<std::string> Channel::receive(int timeout_ms) {
  std::optional<std::string> message = take_message();
  while (!message && !closed_ && (pump(timeout_ms) || timeout_ms == kForever))
    message = take_message();
  return message;
}

bool Channel::pump(int timeout_ms) {
  pollfd ready{socket_.number(), static_cast<short>(outgoing_.empty() ? POLLIN : POLLIN | POLLOUT),
               0};
  if (poll(&ready, 1, timeout_ms) <= 0) return false;
  if ((ready.revents & POLLOUT) != 0) {
    const ssize_t sent =
        ::send(ready.fd, outgoing_.data(), outgoing_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) outgoing_.erase(0, static_cast<std::size_t>(sent));
  }
  if ((ready.revents & ~POLLOUT) != 0) {
    std::array<char, 16384> bytes{};
    const ssize_t got = recv(ready.fd, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (got > 0) incoming_.append(bytes.data(), static_cast<std::size_t>(got));
    closed_ = got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR);
  }
  return true;
}

std::optional<std::string> Channel::take_message() {
  std::size_t size = 0;
  if (incoming_.size() < sizeof size) return std::nullopt;
  std::memcpy(&size, incoming_.data(), sizeof size);
  if (incoming_.size() - sizeof size < size) return std::nullopt;
  std::string message = incoming_.substr(sizeof size, size);
  incoming_.erase(0, sizeof size + size);
  return message;
}

}  // namespace spherelab
