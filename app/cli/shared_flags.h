#pragma once

#include <functional>
#include <string>

#include "app/cli/command.h"
#include "backends/registry/registry.h"
#include "backends/registry/variant_list.h"
#include "scenes/load/sequence.h"

// The flags that several commands take, each beside the code that reads it.

namespace spherelab {

FlagGroup camera_flags();
FlagGroup picture_flags();
FlagGroup particle_flags();
/// Only for the commands that finish their pictures.
FlagGroup finish_flags();

/// Throws an InputError that says why, if `words` have one of those and `flags` do not.
void refuse_finish_flags(std::span<const Flag> flags, std::span<const std::string> words);

/// What the flags above say. They take the place of any in `defaults`.
Overrides given_settings(const Arguments& arguments, std::vector<TypedFlag> defaults = {});

/// The operands, without the pictures that a shell took into a series; or else "classic".
std::vector<std::string> scene_names_from(const Arguments& arguments);

/// A scene's one frame, with completed settings. It tells the notes, and refuses an -o that would
/// replace one of its files. It is for measuring, so it has no FinishSettings.
Scene scene_from(const std::string& name, const Arguments& arguments, const Console& console,
                 std::vector<TypedFlag> defaults = {});

FlagGroup machine_flags();
FlagGroup code_flags();

/// Those that were given, for another process of this program.
std::vector<std::string> given_machine_flags(const Arguments& arguments);

MachineOptions machine_from(const Arguments& arguments);
inline Registry registry_from(const Arguments& arguments) {
  return Registry::standard(machine_from(arguments));
}

/// The texts of --backend=A,B,...
std::vector<std::string> variant_texts(const Arguments& arguments);

/// The plugins, and the code of --kernel, --shader and the variants with what it includes.
std::vector<std::string> code_files_from(const Arguments& arguments);

Flag threads_flag();
Flag json_flag();

/// Throws an InputError unless a picture can be written to `output`.
void check_image_output(const std::string& output, const Arguments& arguments);

}  // namespace spherelab
