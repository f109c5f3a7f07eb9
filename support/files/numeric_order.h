#pragma once

#include <filesystem>
#include <vector>

namespace spherelab {

/// Sorts by name, with numbers by their value: 2000 comes before 10000, 0.25 before 0.5, and -2
/// before 1e-3. Returns whether the names could also be read so as to give another order.
bool sort_numerically(std::vector<std::filesystem::path>& files);

}  // namespace spherelab
