#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace spherelab {

struct SourceLine {
  std::string file;  ///< Empty for code with no line information, such as the maths library's.
  int line = 0;

  bool operator==(const SourceLine&) const = default;
  bool operator<(const SourceLine& other) const {
    return std::tie(file, line) < std::tie(other.file, other.line);
  }
};

/// One `.loc`: a point in the source, and the call through which it was inlined.
struct PtxLocation {
  int file = 0, line = 0, column = 0;
  std::string_view function = {};  ///< The label of its name, if it was inlined.
  std::size_t caller = 0;          ///< Among the module's locations, of which the first is nowhere.
};

struct PtxInstruction {
  std::string_view text;   ///< All of it, with the semicolon.
  std::string_view guard;  ///< Such as "@!%p1", or empty.
  std::string_view opcode;
  std::vector<std::string_view> operands;
  std::size_t location;

  /// "fma" of fma.rn.f32.
  std::string_view operation() const { return opcode.substr(0, opcode.find('.')); }
  /// Such as "rn" or "f32".
  bool has(std::string_view modifier) const;
  /// Of a call: the function's name, or a register.
  std::string_view callee() const;
};

/// A parameter or a variable.
struct PtxData {
  std::string_view name;
  std::string_view type;  ///< Such as "f32". A struct is an array of "b8".
  std::size_t bytes;
  std::string_view initializer;
};

struct PtxFunction {
  std::string_view name;  ///< Mangled.
  bool is_entry = false;
  bool is_defined = false;
  std::vector<PtxData> parameters = {};
  std::optional<std::uint32_t> max_threads = {};  ///< From __launch_bounds__.
  std::vector<PtxInstruction> instructions = {};
};

/// A module's text, taken apart. What it does not understand is passed over: ptxas is the judge.
class Ptx {
 public:
  explicit Ptx(std::string text);

  /// With spaces for comments. Every view points into this, and lives as long as any copy of it.
  std::string_view text() const { return *text_; }
  std::string_view version() const { return version_; }  ///< Such as "9.0".
  std::string_view target() const { return target_; }    ///< Such as "sm_90a".

  const std::vector<PtxFunction>& functions() const { return functions_; }
  const PtxFunction* function(std::string_view name) const;
  /// Those in global and constant memory.
  const std::vector<PtxData>& variables() const { return variables_; }

  /// `entry`, and all that it calls by name, directly or not.
  std::vector<const PtxFunction*> reached_from(const PtxFunction& entry) const;
  bool recurses(const PtxFunction& entry) const;
  /// Through a pointer, as a virtual function is called.
  bool calls_indirectly(const PtxFunction& entry) const;
  /// The functions that are called and not defined, but for those of the system, such as printf's.
  std::vector<std::string_view> unresolved() const;

  const PtxLocation& location_of(const PtxInstruction& instruction) const {
    return locations_[instruction.location];
  }
  /// Null unless it was inlined.
  const PtxLocation* caller_of(const PtxLocation& location) const {
    return location.caller != 0 ? &locations_[location.caller] : nullptr;
  }
  SourceLine line_at(const PtxLocation& location) const;
  /// The line that a person would look at: inlined library functions, and small helpers such as a
  /// dot product, count as part of the line that calls them.
  SourceLine line_of(const PtxInstruction& instruction) const;

 private:
  friend class PtxParser;

  std::shared_ptr<const std::string> text_;
  std::string_view version_, target_;
  std::vector<PtxFunction> functions_;
  std::vector<PtxData> variables_;
  std::vector<PtxLocation> locations_{1};
  std::map<int, std::string> files_;
  std::map<std::string_view, std::pair<int, int>> inlined_lines_;  ///< The first and the last.
};

}  // namespace spherelab
