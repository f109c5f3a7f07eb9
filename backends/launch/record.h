#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "backends/launch/formula.h"

namespace spherelab {

/// Where each buffer is on the device, by its name.
using Addresses = std::map<std::string, std::uint64_t>;

enum class ValueKind { kInteger, kFloating, kPointer, kSeveral };

/// The bytes of a kernel's argument, or of a struct, laid out as C does.
class Record {
 public:
  /// Such as "float center, radius" or "int width / 2". Throws an InputError.
  static Record of_numbers(std::string_view written, Variables& used);
  /// To a buffer, or to nothing if its name is empty.
  static Record of_pointer(const std::string& buffer);

  /// Makes `member` the next one of this struct.
  void append(const Record& member);

  std::size_t size() const { return aligned(end_, alignment_); }
  ValueKind kind() const;

  /// Adds its bytes to `bytes`. Throws an InputError for a number that its type cannot hold.
  void pack(const FormulaScope& scope, const Addresses& addresses, std::string& bytes) const;

  struct Type {
    std::string_view name;
    ValueKind kind;
    std::size_t size;
    double least, most;
  };

 private:
  struct Field {
    std::size_t offset;
    const Type* type;
    Formula formula;
    std::string text;  ///< For messages; of a pointer, the buffer's name.
  };

  static std::size_t aligned(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
  }

  std::vector<Field> fields_;
  std::size_t end_ = 0, alignment_ = 1;
};

}  // namespace spherelab
