#pragma once

#include "scenes/settings/overrides.h"

namespace spherelab::test {

inline Settings with_flags(const Settings& settings, std::string_view flags) {
  return parse_flag_line(flags).over(settings);
}

}  // namespace spherelab::test
