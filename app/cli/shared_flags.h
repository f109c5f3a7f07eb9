#pragma once

#include <functional>
#include <string>

#include "app/cli/command.h"
#include "backends/registry.h"
#include "scenes/scene.h"

// The flags that several commands take, each beside the code that reads it.

namespace spherelab {

FlagGroup camera_flags();
FlagGroup picture_flags();

/// The settings that were given, in the form that `with_flags` reads.
std::string given_settings(const Arguments& arguments);

/// Loads the scene, lets the flags above override it, completes its shot and tells its notes.
/// `adjust` comes before the flags.
Scene scene_from(const std::string& name, const Arguments& arguments, const Console& console,
                 const std::function<void(Shot&)>& adjust = {});

FlagGroup machine_flags();
FlagGroup code_flags();

/// Those that were given, for another process of this program.
std::vector<std::string> given_machine_flags(const Arguments& arguments);

Registry registry_from(const Arguments& arguments);

/// Reads a variant and resolves `auto`, saying what that chose.
NamedVariant choose_variant(const std::string& text, const Registry& registry,
                            const Console& console);

/// The texts of --backend=A,B,...
std::vector<std::string> variant_texts(const Arguments& arguments);

/// Those or, without it, every backend that is available.
std::vector<NamedVariant> listed_variants(const Arguments& arguments, const Registry& registry,
                                          const Console& console);

Flag json_flag();

/// Throws an InputError unless a picture can be written to `output`.
void check_image_output(const std::string& output, const Arguments& arguments);

}  // namespace spherelab
