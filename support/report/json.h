#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace spherelab {

using Json = nlohmann::ordered_json;

/// File names need not be UTF-8; bytes that are not become U+FFFD.
inline std::string to_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace spherelab
