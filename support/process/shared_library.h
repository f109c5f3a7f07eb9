#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace spherelab {

/// A library opened at run time, so that the program starts where it is missing.
/// It is never closed: NVIDIA's libraries keep threads and exit handlers.
class SharedLibrary {
 public:
  /// `name` is a path, or a name for the loader to look up. On failure, `error` says why.
  static std::optional<SharedLibrary> open(const std::string& name, std::string& error);

  /// Null if there is no such symbol.
  template <class Function>
  Function find(const char* symbol) const {
    return reinterpret_cast<Function>(address_of(symbol));
  }

  /// The file that was loaded, with links resolved.
  std::filesystem::path path() const;

 private:
  explicit SharedLibrary(void* handle) : handle_(handle) {}
  void* address_of(const char* symbol) const;

  void* handle_;
};

}  // namespace spherelab
