#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "scenes/particles/particles.h"

// For readers that have a column whole. Each lists it among the `column_names`, and makes a
// Property of it if it is wanted.

namespace spherelab {

bool is_wanted(std::string_view name, const ReadOptions& options);

void offer_numbers(Particles& particles, std::string_view name, const ReadOptions& options,
                   const std::function<std::vector<double>()>& numbers);

/// In place of any that has its name.
void offer_column(Particles& particles, const Property& column, const ReadOptions& options);

/// Each of `words` is ended by a 0.
void offer_words(Particles& particles, std::string_view name, const ReadOptions& options,
                 std::string_view words);

}  // namespace spherelab
