#pragma once

#include <string_view>

#include "support/notes.h"

namespace spherelab {

/// Results go to standard output. Throws an InputError if it cannot be written.
void print(std::string_view text);

/// Writes "spherelab: message" to standard error, with further lines indented under it.
void complain(std::string_view message);

/// Standard error, for what --quiet silences.
class Console {
 public:
  explicit Console(bool quiet) : quiet_(quiet) {}

  void note(std::string_view message) const {
    if (!quiet_) complain(message);
  }

  /// For code that knows no console.
  NoteSink notes() const {
    return [this](const std::string& message) { note(message); };
  }

  /// Whether someone is there to watch a progress bar.
  bool shows_progress() const;

 private:
  bool quiet_;
};

}  // namespace spherelab
