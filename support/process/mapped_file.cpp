#include "support/process/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>

#include "support/input_error.h"
#include "support/process/descriptor.h"

namespace spherelab {

MappedFile::MappedFile(const std::filesystem::path& path) {
  try {
    if (exists(path) && !is_regular_file(path))
      throw InputError("cannot read {}: it is not a plain file", path.string());
    size_ = file_size(path);
    if (size_ == 0) return;
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), "open");
    address_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (address_ == MAP_FAILED) throw std::system_error(errno, std::generic_category());
  } catch (const std::system_error& error) {
    throw InputError("cannot read {}: {}", path.string(), error.code().message());
  }
}

MappedFile::~MappedFile() {
  if (size_ > 0) munmap(address_, size_);
}

void MappedFile::release() const { madvise(address_, size_, MADV_DONTNEED); }

}  // namespace spherelab
