#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/process/descriptor.h"

namespace spherelab {

/// Whole messages over one end of a stream socket. It never waits longer than it is told to, so a
/// peer that has hung cannot hang this side.
class Channel {
 public:
  static constexpr int kForever = -1;

  explicit Channel(int socket) : socket_(socket, "cannot make a socket") {}

  /// What the socket does not take at once goes out during `receive` or `flush`.
  void send(std::string_view message);
  void flush();

  /// The next message, or nothing if none came in time or the other end has closed.
  std::optional<std::string> receive(int timeout_ms);

  bool is_closed() const { return closed_; }

 private:
  /// Moves bytes both ways. Returns whether any could move within the time.
  bool pump(int timeout_ms);
  std::optional<std::string> take_message();

  Descriptor socket_;
  std::string outgoing_, incoming_;
  bool closed_ = false;
};

}  // namespace spherelab
