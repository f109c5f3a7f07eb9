#pragma once

#include "app/window/panels.h"

namespace spherelab {

// Fields for any row of the settings table, by its key. Its help is their tooltip.

/// Takes the text of the setting's flag. Emptying it turns the setting off.
void setting_field(const char* name, std::string_view key, const char* example,
                   const Settings& settings, Events& events);

struct NamedSwitch {
  const char* name;
  std::string_view key;
};

/// A line of checkboxes.
void setting_switches(std::initializer_list<NamedSwitch> switches, const Settings& settings,
                      Events& events);

/// A field for each of its values, and an empty one for the next.
void repeated_setting_fields(const char* name, std::string_view key, const char* example,
                             const std::vector<std::string>& values, Events& events);

}  // namespace spherelab
