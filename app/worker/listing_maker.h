#pragma once

#include "app/worker/listing.h"
#include "backends/registry/registry.h"

namespace spherelab {

/// Compiles a completed variant again, with line information where its backend can give it. That
/// needs no GPU. What cannot be had is explained in a note.
Listing make_listing(const Registry& registry, const Variant& variant, const SceneTraits& traits,
                     int architecture);

/// From code that is at hand, of which either may be empty. `sass` is as `disassemble` gives it.
Listing listing_of(const UserCode& code, const std::string& ptx, std::string_view sass);

/// The name that a Listing has for a file of a line directive. Each compiler spells it otherwise.
std::string listed_name(const std::string& file, const UserCode& code);

}  // namespace spherelab
