#pragma once

#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

// Messages as bytes. Both ends are one build on one machine, so plain data goes as it lies in
// memory, which also keeps every bit of a float.

namespace spherelab {

/// Walks a value, and has `Bytes::transfer` write or read each plain part of it.
template <class Bytes>
class Wire : public Bytes {
 public:
  using Bytes::Bytes;

  template <class T>
  void visit(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      this->transfer(&value, sizeof value);
    } else if constexpr (requires { value.fields(); }) {
      std::apply([this](auto&... field) { (this->visit(field), ...); }, value.fields());
    } else if constexpr (requires { value.has_value(); }) {
      bool present = value.has_value();
      visit(present);
      if (present) visit(value ? *value : value.emplace());
    } else {
      std::size_t size = value.size();
      visit(size);
      value.resize(size);
      for (auto& item : value) visit(item);
    }
  }
};

struct WrittenBytes {
  void transfer(const void* data, std::size_t size) {
    bytes.append(static_cast<const char*>(data), size);
  }

  std::string bytes;
};

struct UnreadBytes {
  explicit UnreadBytes(std::string_view all) : bytes(all) {}

  void transfer(void* data, std::size_t size) {
    if (size > bytes.size())
      throw std::runtime_error("the viewer and its worker are not of one build");
    std::memcpy(data, bytes.data(), size);
    bytes.remove_prefix(size);
  }

  std::string_view bytes;
};

template <class Message>
std::string to_wire(Message message) {
  Wire<WrittenBytes> wire;
  wire.visit(message);
  return std::move(wire.bytes);
}

template <class Message>
Message from_wire(std::string_view bytes) {
  Message message;
  Wire<UnreadBytes>(bytes).visit(message);
  return message;
}

}  // namespace spherelab
