#pragma once

#include <string>

#include "app/cli/command.h"
#include "backends/registry.h"
#include "scenes/scene.h"

// The flags that several commands take, each beside the code that reads it.

namespace spherelab {

FlagGroup camera_flags();
FlagGroup picture_flags();

/// Loads the scene, lets the flags above override it, completes its shot and tells its notes.
Scene scene_from(const std::string& name, const Arguments& arguments, const Console& console);

/// The flags that give exactly this shot.
std::string flags_for(const Shot& shot);

FlagGroup machine_flags();
Registry registry_from(const Arguments& arguments);

/// Reads a variant and resolves `auto`, saying what that chose.
Variant choose_variant(const std::string& text, const Registry& registry, const Console& console);

Flag json_flag();

}  // namespace spherelab
