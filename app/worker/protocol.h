#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/worker/listing.h"
#include "backends/compile/shader_parameters.h"
#include "backends/session/display_pass.h"
#include "scenes/model/scene.h"
#include "scenes/settings/overrides.h"
#include "support/failure.h"
#include "support/image/visibility.h"
#include "support/text/names.h"

// What the viewer and its worker say to each other. The viewer sends a Request and gets one Reply.
// A request holds the whole wanted state, so a new worker needs nothing but the last one.
// A new member of any of these must also be listed in wire.cpp.

namespace spherelab {

using VariantId = std::uint32_t;
constexpr VariantId kNoVariant = 0;

enum class ViewMode { kOff, kHeat, kMask, kSigned, kFlip, kRelative, kSplit, kFlicker };

inline constexpr Names<ViewMode, 8> kViewModeNames{
    "overlay", {"off", "heat", "mask", "signed", "flip", "relative", "split", "flicker"}};

/// How the shown variant is set against the reference.
struct Look {
  ViewMode mode = ViewMode::kOff;
  float gain = 1;
  float split = 0.5f;  ///< The share of the width that shows the reference.

  bool operator==(const Look&) const = default;
};

struct SceneSource {
  std::vector<std::string> names;  ///< More than one is a series.
  Overrides overrides;             ///< From the command line.
  std::uint32_t serial = 0;        ///< Goes up whenever it is to be read again.
};

struct SphereEdit {
  std::uint32_t index;
  Sphere sphere;
  Vec3 color;
  Material material;
};

/// What its file says of a particle that was clicked.
struct PickedParticle {
  std::string title;
  std::vector<std::pair<std::string, std::string>> columns;  ///< Names and values.
};

struct WantedVariant {
  VariantId id;
  std::string name;
  std::uint32_t revision = 0;  ///< Goes up whenever one of its files is saved.
};

/// Something to do once. It is not sent again after a crash, which it may have caused.
struct WorkerCommand {
  enum class Kind {
    kPick,
    kReframe,
    kReplay,
    kSavePicture,
    kSaveOverlay,
    kSaveScene,
    kMakeCommand,
    kBlame
  };

  Kind kind;
  PixelPosition pixel = {};
  Settings keyed = {};  ///< For kSaveScene: the camera with its keys, if it follows any.
};

struct Request {
  std::uint64_t generation = 0;  ///< Goes up with every change that the picture must follow.
  SceneSource source;
  std::uint32_t settings_serial =
      0;  ///< Of the scene that `settings` and `edits` belong to; 0 for none.
  Settings settings;
  std::vector<SphereEdit> edits;
  std::uint64_t edit_count = 0;  ///< Goes up with every change of `edits`.
  std::vector<WantedVariant> variants;
  std::vector<WantedVariant> listed;  ///< Those whose code is being read; they need not run.
  VariantId shown = kNoVariant, reference = kNoVariant;
  Look look;
  bool flicker_shows_reference = false;
  bool wants_visibility =
      false;  ///< It is slow to work out, so only of a picture that has settled.
  std::optional<PixelPosition> probe;
  std::optional<WorkerCommand> command;
  std::uint32_t slot = 0;  ///< Of the SharedPixels.
};

/// The outcome of reading a SceneSource.
struct SceneStatus {
  std::uint32_t serial = 0;
  std::string error;  ///< If not empty, nothing below is set and the last good scene stays.
  Settings declared;  ///< As the scene and the flags give them.
  Settings settings;  ///< The same, completed.
  std::uint64_t spheres = 0;
  std::vector<std::string> files, notes;
  std::uint64_t frames = 0;  ///< 0 without data files.
  Settings keyed = {};       ///< Its camera, completed, still has the keys that `settings` follow.
};

/// The outcome of a change of frame or style.
struct FrameStatus {
  std::string error;  ///< If not empty, the rest is of the frame that stays.
  Settings settings;  ///< With the style that was asked for.
  std::uint64_t spheres = 0;
  std::vector<std::string> color_sources, types, notes;
  std::optional<Range> range;  ///< If numbers give the colours.
  double slice_middle = 0;
};

struct BackendStatus {
  std::string name;
  std::string obstacle;  ///< Empty if it is available.
};

/// New code against the old: the time for one sample of every pixel, and the pixels that changed.
struct ReloadStatus {
  double old_ms, new_ms;
  std::uint64_t differing;
};

struct VariantStatus {
  VariantId id = kNoVariant;
  bool is_ready = false;
  ExitCode failure = ExitCode::kDone;
  std::string reason;
  std::string device;
  double startup_ms = 0;
  std::optional<int> registers;

  /// For one sample of every pixel. The time is there only if this step rendered.
  std::optional<double> sample_ms;
  std::uint64_t sample_rays = 0;

  std::optional<FilmDifference> difference;  ///< From the reference, at equal samples.

  std::optional<std::pair<std::uint32_t, std::uint32_t>> size;  ///< If its kernel has one built in.
  bool has_shader = false;
  bool takes_time = false;                  ///< A shader does, and so may a launch file.
  std::vector<ShaderParameter> parameters;  ///< Of the code that is running.

  std::vector<std::string> files;      ///< The user's, which its code is made from.
  std::uint32_t revision = 0;          ///< The last that was compiled, or that failed to.
  std::string compile_error;           ///< Of that revision, while older code goes on running.
  std::string warnings;                ///< Only in the step in which its code arrived,
  std::optional<ReloadStatus> reload;  ///< and likewise.
};

struct Probe {
  PixelPosition pixel;
  Rgba reference, shown;
};

/// What is in the request's slot.
struct PictureStatus {
  std::uint32_t width, height, samples;
};

/// How far the denoiser has followed the picture.
struct DenoiseStatus {
  bool is_behind = false;     ///< A later request will get a better picture.
  std::uint32_t samples = 0;  ///< Of the denoised picture in the slot; 0 if that is not one.
  std::string denoiser = {};
  std::string error = {};
};

struct ListingStatus {
  VariantId id;
  Listing listing;
};

struct BlameRow {
  std::string file;  ///< As a Listing names it.
  int line;
  std::string text, cause;
  std::optional<std::uint64_t> differing, differing_8bit;
};

/// The source lines that make the shown variant differ from the reference, the worst first.
struct BlameStatus {
  std::vector<BlameRow> lines;
  std::vector<std::string> notes;
  PictureStatus picture;  ///< That whose pixels were counted.
};

/// What a command found.
struct CommandStatus {
  std::optional<SphereEdit> picked;
  std::optional<double> focus_distance;
  std::optional<Settings> reframed;
  std::string replay, command_line, message;
  std::optional<BlameStatus> blame = {};
  std::optional<PickedParticle> particle = {};
};

struct Reply {
  std::uint64_t generation = 0;
  std::vector<BackendStatus> backends;  ///< In a worker's first reply.
  std::optional<SceneStatus> scene;
  std::optional<FrameStatus> frame;
  std::vector<VariantStatus> variants;
  std::optional<PictureStatus> picture;
  std::optional<Visibility> visibility;  ///< Of that picture, if it is known.
  std::optional<Probe> probe;
  std::optional<CommandStatus> command;
  DenoiseStatus denoising;
  std::optional<ListingStatus> listing;
  bool has_listings_to_come = false;
};

/// Sent while a request is worked on, so that the viewer can tell a hang and knows whom to blame.
struct Activity {
  VariantId variant = kNoVariant;  ///< Whose kernel is running.
  std::string long_task;           ///< If not empty, something that may take any time.
  std::string fault;               ///< The worker's last words.
};

struct WorkerMessage {
  std::optional<Reply> reply;
  Activity activity;  ///< If there is no reply.
};

}  // namespace spherelab
