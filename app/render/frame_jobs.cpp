#include "app/render/frame_jobs.h"

#include <algorithm>

#include "app/render/frame_feed.h"
#include "backends/session/frame.h"
#include "scenes/model/projection.h"
#include "support/failure.h"

namespace spherelab {
namespace {

/// Those that must be read, in order. `first` is at hand already.
std::vector<std::size_t> frames_to_read(const std::vector<FrameJob>& jobs, std::size_t first) {
  std::vector<std::size_t> frames;
  for (const FrameJob& job : jobs) {
    if (job.frame != (frames.empty() ? first : frames.back())) frames.push_back(job.frame);
  }
  return frames;
}

class JobRunner {
 public:
  JobRunner(Sequence& sequence, Scene scene, const std::vector<FrameJob>& jobs,
            const OutputName& output, const JobCallbacks& callbacks)
      : jobs_(jobs),
        output_(output),
        callbacks_(callbacks),
        name_(sequence.name()),
        settings_(scene.settings),
        scene_(std::move(scene)),
        film_(callbacks.device, settings_.render.width, settings_.render.height),
        writer_(callbacks.device, settings_, format_of(output.of(0)), jobs.size()),
        feed_(sequence, settings_, frames_to_read(jobs, settings_.data.frame), callbacks.device) {}

  JobResults run() && {
    try {
      shoot();
    } catch (...) {
      // The pictures before the failure are good, and a pipe has not had them yet.
      attempt([&] { writer_.finish(); });
      throw;
    }
    results_.pictures = writer_.finish();
    for (const WrittenPicture& picture : results_.pictures) count({{"write", picture.write_ms}});
    return std::move(results_);
  }

 private:
  void shoot() {
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      const Settings settings = settings_of(jobs_[i], settings_);
      if (!device_scene_ || scene_.settings.data.frame != jobs_[i].frame) enter(settings);
      render(settings, [&](double fraction) {
        callbacks_.on_progress((static_cast<double>(i) + fraction) /
                               static_cast<double>(jobs_.size()));
      });
      Stopwatch stopwatch;
      if (i == 0) credit_ = callbacks_.credit();
      writer_.add(film_, output_.of(jobs_[i].number),
                  {settings, scene_.legend, name_, credit_, callbacks_.macros});
      count({{"read", stopwatch.lap()}});
    }
  }

  StagedScene take_scene(std::size_t frame) {
    if (scene_.settings.data.frame == frame) return {std::move(scene_)};
    scene_ = {};  // To leave its room to the frames that are being read.
    StagedScene staged = feed_.next();
    for (const std::string& note : staged.scene.notes) callbacks_.on_note(note);
    return staged;
  }

  /// Puts the settings's frame on the device.
  void enter(const Settings& settings) {
    Stopwatch stopwatch;
    StagedScene staged = take_scene(settings.data.frame);
    count({{"scene", stopwatch.lap()}});
    count(device_scene_.emplace(callbacks_.device, staged.scene, staged.arrays()).stages());
    scene_ = std::move(staged.scene);
    if (kernel_ && kernel_->suits(traits_of(*device_scene_, settings))) return;
    kernel_ = callbacks_.prepare(*device_scene_, settings);
    count(kernel_->report().stages);
  }

  void render(const Settings& settings, const std::function<void(double)>& on_progress) {
    // An empty frame says nothing of how long the next will take.
    if (!scheduler_ || scene_.spheres.size() > 2 * paced_spheres_)
      scheduler_ = cautious_scheduler(*device_scene_, settings);
    paced_spheres_ = scene_.spheres.size();
    const Tally tally = render_frame(*kernel_, *device_scene_, settings, film_, *scheduler_,
                                     {.on_progress = on_progress});
    results_.tally += tally;
    count({{"kernel", tally.kernel_ms}});
  }

  void count(const Stages& stages) {
    for (const Stage& stage : stages) {
      const auto known = std::find_if(results_.stages.begin(), results_.stages.end(),
                                      [&](const Stage& other) { return other.name == stage.name; });
      if (known == results_.stages.end()) {
        results_.stages.push_back(stage);
      } else if (stage.name != "context") {  // Every kernel reports the same one.
        known->ms += stage.ms;
      }
    }
  }

  const std::vector<FrameJob>& jobs_;
  const OutputName& output_;
  const JobCallbacks& callbacks_;
  std::string name_, credit_;
  Settings settings_;
  Scene scene_;
  Film film_;
  std::optional<DeviceScene> device_scene_;
  std::unique_ptr<Kernel> kernel_;
  std::optional<RenderScheduler> scheduler_;
  std::size_t paced_spheres_ = 0;
  JobResults results_;
  PictureWriter writer_;
  FrameFeed feed_;
};

}  // namespace

Settings settings_of(const FrameJob& job, Settings settings) {
  settings.data.frame = static_cast<std::uint32_t>(job.frame);
  Camera& camera = settings.camera;
  if (job.degrees != 0) {
    camera.eye =
        *camera.target + turned(*camera.eye - *camera.target, camera.upward(), job.degrees);
  }
  return settings;
}

JobResults render_jobs(Sequence& sequence, Scene scene, const std::vector<FrameJob>& jobs,
                       const OutputName& output, const JobCallbacks& callbacks) {
  return JobRunner(sequence, std::move(scene), jobs, output, callbacks).run();
}

}  // namespace spherelab
