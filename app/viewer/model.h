#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "app/viewer/code_view.h"
#include "app/viewer/events.h"
#include "app/viewer/magnifier.h"
#include "app/viewer/variant_table.h"

namespace spherelab {

/// Specialised, a shader reloads in half the time.
inline constexpr std::string_view kShaderVariant = "auto:specialize";

/// What to start when no variant is named. With no code of the user's it is empty, and the
/// backends that work decide.
std::vector<std::string> variants_for(const UserCode& code);

enum class Pane { kPicture, kCode, kBlame };

struct ViewerOptions {
  std::vector<std::string> scene;
  Overrides overrides;
  std::vector<std::string> variants;  ///< If empty, they are chosen from the available backends.
  Look look;
  float resolution = 1;
  bool orbits = false;
  std::optional<double> exit_after;
  bool plays = false;
  Pane pane = Pane::kPicture;
  std::filesystem::path working_folder = "/";
};

/// Everything that the window shows.
struct ViewerState {
  std::string scene_name;
  std::optional<SceneStatus> scene;  ///< The last that could be read.
  std::string scene_error;
  FrameStatus frame;
  Settings settings;
  std::vector<CameraKey> keys;  ///< That the camera follows from frame to frame.
  std::optional<SphereEdit> selection;
  std::optional<PickedParticle> particle;

  std::vector<BackendStatus> backends;
  VariantTable variants;

  Look look;
  float resolution = 1;
  Magnifier magnifier;
  std::optional<PictureStatus> picture;
  DenoiseStatus denoising;
  std::optional<Visibility> visibility;  ///< Of the shown variant's difference, once it is known.
  std::optional<Probe> probe;
  std::string replay;
  std::optional<FilePicker> picker;

  CodeView code;
  bool shows_code = false;
  bool shows_context = false;  ///< All instructions, and not only those of the selected line.
  bool is_listing = false;     ///< The worker is compiling for the code pane.
  bool is_blaming = false;

  std::string long_task;  ///< What the worker is busy with, once that has lasted a moment.
  std::string message;    ///< Shown for a while.
  bool flicker_shows_reference = false;
  bool shows_help = false;
  bool shows_panels = true;
  bool is_edited = false;
  bool is_playing = false;
  bool is_clock_running = false;
  bool is_idle = false;
  double recent_fps = 0;
  std::optional<bool> wants_timings;  ///< Once the user has folded or unfolded them.

  /// One variant that works has nothing to be set against.
  bool shows_timings() const {
    return wants_timings.value_or(variants.rows().size() > 1 ||
                                  std::ranges::any_of(variants.rows(), &VariantRow::has_failed));
  }
};

/// The viewer without a window, a worker or a clock: events go in, and commands come out.
class ViewerModel {
 public:
  using Commands = std::vector<ViewerCommand>;

  /// The worker counts as hung after this long without a word, unless it announced a long task.
  static constexpr double kPatienceSeconds = 5;

  explicit ViewerModel(const ViewerOptions& options);

  Commands update(const Event& event);

  const ViewerState& state() const { return state_; }
  bool awaits_reply() const { return awaited_.has_value(); }

  /// Whether the window would look different since this was last asked.
  bool take_needs_drawing() { return std::exchange(needs_drawing_, false); }

  bool should_close() const;

  /// What kept it from ever showing a picture.
  std::optional<Failure> failure() const;

  /// Over the time in which it was neither starting nor idle.
  double ui_fps() const { return active_seconds_ > 0 ? active_frames_ / active_seconds_ : 0; }

 private:
  // model.cpp: time, and what the user does.
  void on(const event::Tick& tick);
  void on(const event::Drawn& drawn);
  void on(const event::Resized& resized);
  void on(const event::Rescaled& rescaled);
  void on(const event::Orbited& orbited);
  void on(const event::Panned& panned);
  void on(const event::Dollied& dollied);
  void on(const event::CameraReset& reset);
  void on(const event::Magnified& magnified);
  void on(const event::Hovered& hovered);
  void on(const event::WorstPixelAsked& asked);
  void on(const event::ReplayClosed& closed);

  void on(const event::PlayToggled& toggled);
  void on(const event::ClockToggled& toggled);
  void on(const event::LookChanged& changed);
  void on(const event::SphereChanged& changed);
  void on(const event::Deselected& deselected);
  void on(const event::VariantAdded& added);
  void on(const event::VariantRemoved& removed);
  void on(const event::VariantRetried& retried);
  void on(const event::VariantShown& shown);
  void on(const event::ReferenceChosen& chosen);
  void on(const event::Opened& opened);
  void on(const event::FileChanged& changed);
  void on(const event::CodeChanged& changed);
  void on(const event::HelpToggled& toggled);
  void on(const event::PanelsToggled& toggled);
  void on(const event::TimingsToggled& toggled);
  void on(const event::Closed& closed);
  void on(const WorkerCommand& command);
  void change_camera(const std::function<void(Camera&)>& move);
  void fit_picture_to_window();
  void play_on();
  void drop_edits();
  void say(const std::string& message);

  // model_settings.cpp: settings, frames and camera keys.
  void on(const event::SettingsChanged& changed);
  void on(const event::SettingTyped& typed);
  void on(const event::FrameChosen& chosen);
  void on(const event::CameraKeyed& keyed);
  Camera keyed_camera() const;
  void follow_keys(Settings& settings) const;

  // model_code.cpp: the code pane.
  void on(const event::CodePaneToggled& toggled);
  void on(const event::LineSelected& selected);
  void on(const event::ContextToggled& toggled);
  void on(const event::BlameAsked& asked);
  void follow_pair();
  std::vector<WantedVariant> listed_variants() const;
  void take_code(const Reply& reply, const Request& request);

  // model_picker.cpp: choosing files.
  void on(const event::PickerOpened& opened);
  void on(const event::PickerTyped& typed);
  void on(const event::PickerMoved& moved);
  void on(const event::PickerWidened& widened);
  void on(const event::PickerAccepted& accepted);
  void on(const event::PickerClosed& closed);
  void on(const event::FolderListed& listed);
  void change_picker(const std::function<void(FilePicker&)>& change);
  void use_file(FileKind kind, const std::string& path);

  // model_worker.cpp: the exchange with the worker.
  void on(const Activity& activity);
  void on(const Reply& reply);
  void on(const event::WorkerEnded& ended);
  void take_scene(const SceneStatus& status, const SceneSource& source);
  void take_frame(const FrameStatus& status);
  void take_backends(const std::vector<BackendStatus>& backends);
  void take_variants(const std::vector<VariantStatus>& all);
  void fit_parameters();
  void take_command(const CommandStatus& status);
  bool wants_visibility() const;
  bool has_work() const;
  void send_request();

  ViewerState state_;
  Commands commands_;
  bool needs_drawing_ = true;
  bool was_closed_ = false;
  bool orbits_;
  bool owes_play_;   ///< Until it is known whether there are frames to play, or a shader's time.
  bool owes_blame_;  ///< It is asked for once the picture has its samples.
  std::optional<double> exit_after_;
  event::Resized room_{1, 1};
  std::filesystem::path working_folder_, picker_folder_;

  /// The parts of a request that the window does not show. `generation` counts the changes.
  Request wanted_;
  SceneSource good_source_;
  std::deque<WorkerCommand> worker_commands_;
  std::optional<Request> awaited_;
  std::uint64_t answered_generation_ = 0;
  bool is_converged_ = false;
  bool lacks_visibility_ = false;  ///< The last picture came without it, and it was not asked for.
  Activity activity_;
  int endings_without_a_picture_ = 0;

  double now_ = 0, heard_at_ = 0, said_at_ = 0, drawn_at_ = 0, next_frame_at_ = 0;
  std::optional<std::uint32_t> pictured_frame_;
  std::optional<double> started_at_;  ///< When every variant had become ready or had failed.
  bool was_active_ = false;
  double active_frames_ = 0, active_seconds_ = 0;
};

}  // namespace spherelab
