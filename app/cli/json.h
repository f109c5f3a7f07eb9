#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/console.h"

namespace spherelab {

using Json = nlohmann::ordered_json;

/// File names need not be UTF-8; bytes that are not become U+FFFD.
inline void print_json(const Json& json) {
  print(json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace spherelab
