#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace spherelab {

using NoteSink = std::function<void(const std::string&)>;

/// Guesses and warnings on their way to the user, who hears each only once.
class Notes {
 public:
  void add(const std::string& note) { add_once(note, note); }
  /// Says `text` of no place but the first.
  void add(std::string_view place, std::string_view text) {
    add_once(std::string(text), std::string(place).append(": ").append(text));
  }

  /// Those that are new since the last call, after `earlier`.
  std::vector<std::string> take(std::vector<std::string> earlier = {}) {
    for (std::string& note : std::exchange(waiting_, {})) earlier.push_back(std::move(note));
    return earlier;
  }

 private:
  void add_once(const std::string& key, const std::string& note) {
    constexpr std::size_t kMost = 100;
    if (said_.size() < kMost && said_.insert(key).second) waiting_.push_back(note);
  }

  std::set<std::string> said_;
  std::vector<std::string> waiting_;
};

}  // namespace spherelab
