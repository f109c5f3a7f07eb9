#include <utility>

#include "api/boundary.h"
#include "backends/compile/code_cache.h"
#include "backends/session/session.h"
#include "scenes/load/orientation.h"
#include "scenes/load/sequence.h"
#include "scenes/model/checked.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

Registry registry_on(int ordinal) {
  if (ordinal < 0) throw InputError("there is no GPU {}", ordinal);
  return Registry::standard(
      {{.ordinal = ordinal}, default_cache_folder(), plugins_in_environment()});
}

Vec3d triple_at(Floats numbers, std::size_t i) {
  return {numbers.data[3 * i], numbers.data[3 * i + 1], numbers.data[3 * i + 2]};
}

/// Runs `action` for each sphere, and puts its number before any complaint.
template <class Action>
void for_each_sphere(std::size_t count, const Action& action) {
  std::size_t i = 0;
  try {
    for (; i < count; ++i) action(i);
  } catch (const InputError& error) {
    throw InputError("sphere {}: {}", i, error.what());
  }
}

Scene scene_of(Floats centers, Floats radii, Floats colors) {
  const std::size_t count = centers.size / 3;
  if (centers.size % 3 != 0)
    throw InputError("centers has {} numbers, which is not three for each sphere", centers.size);
  if (radii.size != count && radii.size != 1)
    throw InputError("there are {} radii for {} spheres", radii.size, count);
  if (colors.size != centers.size && colors.size != 3 && colors.size != 0) {
    throw InputError("colors has {} numbers, and centers {}", colors.size, centers.size);
  }
  Scene scene;
  scene.settings = figure_settings();
  scene.reserve(count);
  const Surface plain{untyped_color(), scene.add_material(diffuse())};
  for_each_sphere(count, [&](std::size_t i) {
    Surface surface = plain;
    if (colors.size > 0) surface.color = checked_color(triple_at(colors, colors.size == 3 ? 0 : i));
    scene.add_sphere({narrow(checked_position("center", triple_at(centers, i))),
                      checked_radius(radii.data[radii.size == 1 ? 0 : i])},
                     surface);
  });
  return scene;
}

}  // namespace

class SphereScene::State {
 public:
  /// Spheres after the first `size` are the outline of a cell.
  State(std::string name, Scene scene, std::size_t size)
      : name_(std::move(name)), size_(size), session_(std::in_place, registry_, std::move(scene)) {}

  std::size_t size() const { return size_; }
  std::vector<std::string> take_notes() {
    return session_->notes().take(std::exchange(session_->scene().notes, {}));
  }

  void set(const std::string& key, const std::string& value) {
    if (setting_called(key).table == "particles")
      throw InputError("{} is for reading a file, so give it to SphereScene::load", key);
    if (setting_called(key).key == "key")
      throw InputError("camera keys are for movies; set eye and target before each picture");
    session_->scene().settings = parse_flags({{key, value}}).over(session_->settings());
  }

  void use_gpu(int ordinal) {
    Registry other = registry_on(ordinal);
    Scene scene = std::move(session_->edit());
    scene.notes = session_->notes().take(scene.notes);
    session_.emplace(registry_, std::move(scene));
    registry_ = std::move(other);
  }

  void move(Floats centers) {
    require_movable();
    if (centers.size != 3 * size())
      throw InputError("centers has {} numbers for {} spheres", centers.size, size());
    for_each_sphere(size(),
                    [&](std::size_t i) { checked_position("center", triple_at(centers, i)); });
    std::vector<Sphere>& spheres = session_->edit().spheres;
    for (std::size_t i = 0; i < size(); ++i) spheres[i].center = narrow(triple_at(centers, i));
  }

  void move_on_gpu(const kernel::Centers& centers) {
    require_movable();
    session_->move_spheres(any_gpu(), centers, static_cast<std::uint32_t>(size()));
  }

  Rendering render(const std::string& text) {
    const Variant asked = registry_.completed(parse_variant(text));
    const Variant chosen = registry_.resolve(asked);
    registry_.device_for(chosen);  // A refusal must leave the camera open.
    require_finishable(session_->settings());
    if (asked.backend == "auto") {
      if (const auto note = registry_.note_on_choice(chosen)) session_->notes().add(*note);
    }
    Scene& scene = session_->scene();
    LazySubject subject(scene);
    if (!scene.settings.camera.eye || !scene.settings.camera.target) {
      session_->fetch_spheres();
      orient_camera(scene, subject, false);
      stand_environment_upright(scene.settings);
    }
    complete_settings(scene, subject);
    Renderer& renderer = session_->renderer(asked);
    const Tally tally = session_->render(renderer);
    FinishedFrame frame = session_->finish(renderer);
    PictureInfo info{scene.settings, captions_of(scene), name_, renderer.variant.name()};
    info.set_denoiser(frame.denoiser);
    return Rendering(std::make_shared<Rendering::State>(
        Rendering::State{frame.film.read(), info, tally.kernel_ms, std::move(frame.layers)}));
  }

 private:
  void require_movable() {
    const Scene& scene = session_->scene();
    if (scene.capsules.size() > scene.outline_capsules)
      throw InputError(
          "the spheres cannot be moved, since the scene's bonds and other capsules would stay "
          "behind");
  }

  /// Every GPU backend has the same device. If none works, aot says why.
  std::shared_ptr<Device> any_gpu() const {
    const std::shared_ptr<Device> best = registry_.device_for(registry_.resolve({"auto", {}}));
    return best->info().is_gpu() ? best : registry_.device_for({"aot", {}});
  }

  std::string name_;
  std::size_t size_;
  Registry registry_ = registry_on(0);
  std::optional<Session> session_;  ///< Always there; another GPU needs a new one.
};

SphereScene::SphereScene(std::unique_ptr<State> state) : state_(std::move(state)) {}
SphereScene::SphereScene(SphereScene&& other) noexcept = default;

SphereScene& SphereScene::operator=(SphereScene&& other) noexcept {
  std::swap(state_, other.state_);
  return *this;
}

SphereScene::~SphereScene() {
  const CallersContext context;
  state_.reset();
}

SphereScene::SphereScene(Floats centers, Floats radii, Floats colors)
    : state_(at_boundary([&] {
        return std::make_unique<State>("arrays", scene_of(centers, radii, colors),
                                       centers.size / 3);
      })) {}

SphereScene SphereScene::load(const std::string& name, const std::string& flags) {
  return at_boundary([&] {
    Sequence sequence({name}, parse_flag_line(flags));
    Scene scene = sequence.still();
    return SphereScene(std::make_unique<State>(name, std::move(scene), sequence.sphere_count()));
  });
}

std::size_t SphereScene::size() const { return state_->size(); }

std::vector<std::string> SphereScene::take_notes() { return state_->take_notes(); }

void SphereScene::set(const std::string& key, const std::string& value) {
  at_boundary([&] { state_->set(key, value); });
}

void SphereScene::use_gpu(int ordinal) {
  at_boundary([&] { state_->use_gpu(ordinal); });
}

void SphereScene::move(Floats centers) {
  at_boundary([&] { state_->move(centers); });
}

void SphereScene::move_on_gpu(const float* centers, std::size_t stride) {
  at_boundary([&] { state_->move_on_gpu({centers, stride, false}); });
}

void SphereScene::move_on_gpu(const double* centers, std::size_t stride) {
  at_boundary([&] { state_->move_on_gpu({centers, stride, true}); });
}

Rendering SphereScene::render(const std::string& variant) {
  return at_boundary([&] { return state_->render(variant); });
}

}  // namespace spherelab
