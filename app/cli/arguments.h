#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace spherelab {

struct Flag {
  std::string name;         ///< Without the dashes.
  std::string placeholder;  ///< Empty for a switch.
  std::string help;
  char letter = 0;  ///< The short form, if it has one.

  /// Whether each of its values counts, which is what its help then says. Otherwise the last does.
  bool is_repeatable() const;
};

/// A command's words, sorted into flags and operands. Values stay text until they are used.
class Arguments {
 public:
  /// Throws an InputError for a flag that is unknown or has no value.
  Arguments(std::span<const Flag> flags, std::span<const std::string> words);

  const std::vector<std::string>& operands() const { return operands_; }

  /// As they were given.
  const std::vector<std::string>& words() const { return words_; }

  /// The last value, if the flag was given.
  std::optional<std::string> value(const std::string& flag) const;
  std::vector<std::string> values(const std::string& flag) const;
  std::vector<std::string> flags_given() const;
  bool is_on(const std::string& flag) const { return value(flag) == "true"; }

  /// A note for each flag that has a value which a later one replaced.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  std::vector<std::string> words_, operands_, notes_;
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace spherelab
