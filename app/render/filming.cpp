#include "app/render/filming.h"

#include <algorithm>

#include "app/failure.h"
#include "app/render/frame_feed.h"
#include "backends/frame.h"
#include "scenes/shot/projection.h"

namespace spherelab {
namespace {

/// Those that must be read, in order. `first` is at hand already.
std::vector<std::size_t> frames_to_read(const std::vector<Take>& takes, std::size_t first) {
  std::vector<std::size_t> frames;
  for (const Take& take : takes) {
    if (take.frame != (frames.empty() ? first : frames.back())) frames.push_back(take.frame);
  }
  return frames;
}

class Filming {
 public:
  Filming(Sequence& sequence, Scene scene, const std::vector<Take>& takes, const OutputName& output,
          const Crew& crew)
      : takes_(takes),
        output_(output),
        crew_(crew),
        name_(sequence.name()),
        shot_(scene.shot),
        scene_(std::move(scene)),
        film_(crew.device, shot_.width, shot_.height),
        writer_(crew.device, shot_, format_of(output.of(0)), takes.size()),
        feed_(sequence, shot_, frames_to_read(takes, shot_.style.frame), crew.device) {}

  Footage run() && {
    try {
      shoot();
    } catch (...) {
      // The pictures before the failure are good, and a pipe has not had them yet.
      attempt([&] { writer_.finish(); });
      throw;
    }
    footage_.pictures = writer_.finish();
    for (const WrittenPicture& picture : footage_.pictures) count({{"write", picture.write_ms}});
    return std::move(footage_);
  }

 private:
  void shoot() {
    for (std::size_t i = 0; i < takes_.size(); ++i) {
      const Shot shot = shot_of(takes_[i], shot_);
      if (!world_ || scene_.shot.style.frame != takes_[i].frame) enter(shot);
      render(shot, [&](double fraction) {
        crew_.on_progress((static_cast<double>(i) + fraction) / static_cast<double>(takes_.size()));
      });
      Stopwatch stopwatch;
      if (i == 0) credit_ = crew_.credit();
      writer_.add(film_, {output_.of(takes_[i].number), name_, credit_, shot, scene_.legend});
      count({{"read", stopwatch.lap()}});
    }
  }

  StagedScene take_scene(std::size_t frame) {
    if (scene_.shot.style.frame == frame) return {std::move(scene_)};
    scene_ = {};  // To leave its room to the frames that are being read.
    StagedScene staged = feed_.next();
    for (const std::string& note : staged.scene.notes) crew_.on_note(note);
    return staged;
  }

  /// Puts the shot's frame on the device.
  void enter(const Shot& shot) {
    Stopwatch stopwatch;
    StagedScene staged = take_scene(shot.style.frame);
    count({{"scene", stopwatch.lap()}});
    count(world_.emplace(crew_.device, staged.scene, staged.arrays()).stages());
    scene_ = std::move(staged.scene);
    if (renderer_ && renderer_->suits(traits_of(*world_, shot))) return;
    renderer_ = crew_.prepare(*world_, shot);
    count(renderer_->report().stages);
  }

  void render(const Shot& shot, const std::function<void(double)>& on_progress) {
    // An empty frame says nothing of how long the next will take.
    if (!pacer_ || scene_.spheres.size() > 2 * paced_spheres_)
      pacer_ = cautious_pacer(*world_, shot);
    paced_spheres_ = scene_.spheres.size();
    const Tally tally =
        render_frame(*renderer_, *world_, shot, film_, *pacer_, {.on_progress = on_progress});
    footage_.tally += tally;
    count({{"kernel", tally.kernel_ms}});
  }

  void count(const Stages& stages) {
    for (const Stage& stage : stages) {
      const auto known = std::find_if(footage_.stages.begin(), footage_.stages.end(),
                                      [&](const Stage& other) { return other.name == stage.name; });
      if (known == footage_.stages.end()) {
        footage_.stages.push_back(stage);
      } else if (stage.name != "context") {  // Every renderer reports the same one.
        known->ms += stage.ms;
      }
    }
  }

  const std::vector<Take>& takes_;
  const OutputName& output_;
  const Crew& crew_;
  std::string name_, credit_;
  Shot shot_;
  Scene scene_;
  Film film_;
  std::optional<World> world_;
  std::unique_ptr<Renderer> renderer_;
  std::optional<Pacer> pacer_;
  std::size_t paced_spheres_ = 0;
  Footage footage_;
  PictureWriter writer_;
  FrameFeed feed_;
};

}  // namespace

Shot shot_of(const Take& take, Shot shot) {
  shot.style.frame = static_cast<std::uint32_t>(take.frame);
  Camera& camera = shot.camera;
  if (take.degrees != 0) {
    camera.eye =
        *camera.target + turned(*camera.eye - *camera.target, camera.upward(), take.degrees);
  }
  return shot;
}

Footage film_takes(Sequence& sequence, Scene scene, const std::vector<Take>& takes,
                   const OutputName& output, const Crew& crew) {
  return Filming(sequence, std::move(scene), takes, output, crew).run();
}

}  // namespace spherelab
