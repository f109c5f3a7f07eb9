#pragma once

#include <vector>

#include "app/viewer/model.h"
#include "app/window/widgets.h"
#include "app/window/window.h"

// Panels read the state and emit events. They change nothing themselves.

namespace spherelab {

using Events = std::vector<Event>;

/// Lays out and draws one frame of the whole interface.
Events draw_interface(const ViewerState& state, ImTextureID picture);

void picture_panel(const ViewerState& state, const Area& area, ImTextureID picture, Events& events);
void side_panel(const ViewerState& state, const Area& area, Events& events);
void particle_section(const ViewerState& state, Events& events);
void picked_section(const ViewerState& state, Events& events);
void figure_section(const ViewerState& state, Events& events);
void shader_section(const ViewerState& state, Events& events);
void timeline_panel(const ViewerState& state, const Area& area, Events& events);
void variants_panel(const ViewerState& state, const Area& area, Events& events);
/// One line, in place of that and the plot.
void folded_variants_panel(const ViewerState& state, const Area& area, Events& events);
void plot_panel(const ViewerState& state, const Area& area);
void code_panel(const ViewerState& state, const Area& area, Events& events);
void file_picker_panel(const FilePicker& picker, Events& events);
void help_panel(Events& events);

/// What the picture panel writes over the picture: what is shown, the legend, and any status.
void picture_captions(const ViewerState& state, const Area& area);

/// What a key does.
std::optional<Event> event_for_key(const KeyPress& press, const ViewerState& state);
std::optional<Event> event_for_picker_key(const KeyPress& press);

}  // namespace spherelab
