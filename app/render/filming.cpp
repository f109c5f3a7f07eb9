#include "app/render/filming.h"

#include <algorithm>
#include <future>

#include "app/failure.h"
#include "backends/frame.h"
#include "scenes/shot/projection.h"

namespace spherelab {
namespace {

class Filming {
 public:
  Filming(Sequence& sequence, Scene scene, const Crew& crew)
      : sequence_(sequence),
        crew_(crew),
        shot_(scene.shot),
        scene_(std::move(scene)),
        film_(crew.device, shot_.width, shot_.height) {}

  Footage run(const std::vector<Take>& takes, const OutputName& output) && {
    try {
      shoot(takes, output);
    } catch (...) {
      // The pictures before the failure are good, and a pipe has not had them yet.
      if (writer_) attempt([&] { writer_->finish(); });
      throw;
    }
    if (writer_) footage_.pictures = writer_->finish();
    for (const WrittenPicture& picture : footage_.pictures) count({{"write", picture.write_ms}});
    return std::move(footage_);
  }

 private:
  void shoot(const std::vector<Take>& takes, const OutputName& output) {
    for (std::size_t i = 0; i < takes.size(); ++i) {
      const Shot shot = shot_of(takes[i], shot_);
      if (!world_ || scene_.shot.style.frame != takes[i].frame)
        enter(shot, i + 1 < takes.size() ? &takes[i + 1] : nullptr);
      render(shot, [&](double fraction) {
        crew_.on_progress((static_cast<double>(i) + fraction) / static_cast<double>(takes.size()));
      });
      Stopwatch stopwatch;
      if (!writer_) writer_.emplace(crew_.device, shot, sequence_.name(), crew_.credit());
      writer_->add(film_, shot, scene_.legend, output.of(takes[i].number));
      count({{"read", stopwatch.lap()}});
    }
  }

  /// Puts the shot's frame on the device, and starts reading the next.
  void enter(const Shot& shot, const Take* next) {
    Stopwatch stopwatch;
    if (scene_.shot.style.frame != shot.style.frame) {
      scene_ = coming_.valid() ? coming_.get() : sequence_.frame(shot);
      for (const std::string& note : scene_.notes) crew_.on_note(note);
    }
    if (next != nullptr && next->frame != shot.style.frame) {
      coming_ = std::async(std::launch::async,
                           [this, next] { return sequence_.frame(shot_of(*next, shot_)); });
    }
    count({{"scene", stopwatch.lap()}});
    count(world_.emplace(crew_.device, scene_).stages());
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

  Sequence& sequence_;
  const Crew& crew_;
  Shot shot_;
  Scene scene_;
  Film film_;
  std::optional<World> world_;
  std::unique_ptr<Renderer> renderer_;
  std::optional<Pacer> pacer_;
  std::size_t paced_spheres_ = 0;
  Footage footage_;
  std::optional<PictureWriter> writer_;
  std::future<Scene> coming_;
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
  return Filming(sequence, std::move(scene), crew).run(takes, output);
}

}  // namespace spherelab
