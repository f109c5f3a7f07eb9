#pragma once

#include <variant>

#include "app/viewer/file_picker.h"
#include "app/worker/protocol.h"

namespace spherelab {

/// All that can happen to the viewer.
namespace event {

/// Seconds since the start. The model has no other clock.
struct Tick {
  double now;
};

/// A frame of the window was drawn.
struct Drawn {};

/// The room for the picture, in the screen's pixels.
struct Resized {
  std::uint32_t width, height;
};
struct Rescaled {
  float resolution;
};

// Mouse moves are in shares of the picture's height.
struct Orbited {
  double right, down;
};
struct Panned {
  double right, down;
};
struct Dollied {
  double steps;
};
struct CameraReset {};

/// Pixel zoom, about a point given in shares of the room for the picture.
struct Magnified {
  double factor, x, y;
};
struct Hovered {
  std::optional<PixelPosition> pixel;
};
struct WorstPixelAsked {};
struct ReplayClosed {};

struct SettingsChanged {
  Settings settings;
};
/// It takes the place of all that the setting was. An empty text turns the setting off.
struct SettingTyped {
  TypedFlag flag;
};
/// Past either end of the timeline, it goes round.
struct FrameChosen {
  std::int64_t frame;
};
struct PlayToggled {};
/// The camera as it is becomes the key of the frame that is shown.
struct CameraKeyed {};
/// The shader's time starts or stops running.
struct ClockToggled {};

struct LookChanged {
  Look look;
};
struct SphereChanged {
  SphereEdit edit;
};
struct Deselected {};

struct VariantAdded {
  std::string name;
};
struct VariantRemoved {
  VariantId id;
};
struct VariantRetried {
  VariantId id;
};
struct VariantShown {
  VariantId id;
};
struct ReferenceChosen {
  VariantId id;
};

struct Opened {
  std::vector<std::string> names;
};

struct PickerOpened {
  FileKind kind;
};
struct PickerTyped {
  std::string text;
};
struct PickerMoved {
  std::int64_t rows;
};
struct PickerWidened {
  bool shows_all;
};
struct PickerAccepted {};
struct PickerClosed {};
struct FolderListed {
  std::shared_ptr<const FolderListing> listing;
};

struct FileChanged {};
struct CodeChanged {
  VariantId id;
};
struct CodePaneToggled {};
/// In the code pane. Line 0 only opens the file.
struct LineSelected {
  std::string file;
  int line;
};
struct ContextToggled {};
struct BlameAsked {};

struct HelpToggled {};
struct PanelsToggled {};
struct TimingsToggled {};
struct Closed {};
struct WorkerEnded {
  std::string how;
};

}  // namespace event

using Event = std::variant<
    event::Tick, event::Drawn, event::Resized, event::Rescaled, event::Orbited, event::Panned,
    event::Dollied, event::CameraReset, event::Magnified, event::Hovered, event::WorstPixelAsked,
    event::ReplayClosed, event::SettingsChanged, event::SettingTyped, event::FrameChosen,
    event::PlayToggled, event::ClockToggled, event::LookChanged, event::SphereChanged,
    event::Deselected, event::VariantAdded, event::VariantRemoved, event::VariantRetried,
    event::VariantShown, event::ReferenceChosen, event::Opened, event::PickerOpened,
    event::PickerTyped, event::PickerMoved, event::PickerWidened, event::PickerAccepted,
    event::PickerClosed, event::FolderListed, event::FileChanged, event::CodeChanged,
    event::CodePaneToggled, event::LineSelected, event::ContextToggled, event::BlameAsked,
    event::HelpToggled, event::PanelsToggled, event::TimingsToggled, event::CameraKeyed,
    event::Closed, event::WorkerEnded, WorkerCommand, Activity, Reply>;

/// What the model asks of the world outside, beside a Request to send.
namespace command {

struct RestartWorker {};

/// The worker has filled this slot of the SharedPixels.
struct ShowPicture {
  std::uint32_t slot;
  PictureStatus picture;
};
struct Copy {
  std::string text;
};

/// Answered by a FolderListed.
struct ListFolder {
  std::filesystem::path folder;
  FileKind kind;
};

/// For standard error: the same as the window says.
struct Log {
  std::string text;
};

}  // namespace command

using ViewerCommand = std::variant<Request, command::RestartWorker, command::ShowPicture,
                                   command::Copy, command::ListFolder, command::Log>;

}  // namespace spherelab
