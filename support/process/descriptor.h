#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace spherelab {

/// An open file descriptor.
class Descriptor {
 public:
  /// Takes what a system call returned, and throws if that is its failure to do `what`.
  Descriptor(int number, const char* what) : number_(number) {
    if (number < 0) throw std::system_error(errno, std::generic_category(), what);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  int number() const { return number_; }

 private:
  int number_;
};

}  // namespace spherelab
