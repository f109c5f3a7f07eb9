#pragma once

#include <filesystem>
#include <string_view>

namespace spherelab {

/// A file's bytes, which are read only when they are looked at.
class MappedFile {
 public:
  /// A failure is an InputError that names the file.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

  /// Gives back the memory of what was read so far. Views stay valid.
  void release() const;

 private:
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace spherelab
