#pragma once

#include <string>
#include <string_view>
#include <vector>

// Phrases for reports on files that may hold one kernel or a hundred thousand.

namespace spherelab {

/// "a, b and c", or "a, b, c and 5 more".
std::string listed(std::vector<std::string> words, std::size_t most = 3);

/// The same, demangled and cut short.
std::string listed_symbols(const std::vector<std::string>& symbols);

/// Demangled, printable, and no longer than a line.
std::string short_name(const std::string& symbol);

/// "1 kernel", "1,200 kernels"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace spherelab
