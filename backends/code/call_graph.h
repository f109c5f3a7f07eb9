#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "backends/code/image_info.h"

namespace spherelab {

/// Who calls whom. Functions are numbered from 0.
class CallGraph {
 public:
  explicit CallGraph(std::size_t functions) : calls_(functions) {}

  /// An indirect call is added once for each function that it may reach.
  void add(std::size_t caller, std::size_t callee, bool is_indirect = false);

  /// `root`, and all that it may come to call.
  std::vector<std::size_t> reached_from(std::size_t root) const;

  /// Whether a function that `root` reaches may call itself, and how.
  std::optional<UnboundedStack> cycle_from(std::size_t root) const;

 private:
  struct Call {
    std::size_t callee;
    bool is_indirect;
  };

  bool has_cycle(const std::vector<std::size_t>& functions, bool follows_indirect) const;

  std::vector<std::vector<Call>> calls_;
};

/// Whether the driver supplies this function when it loads a module.
bool is_system_call(std::string_view name);

}  // namespace spherelab
