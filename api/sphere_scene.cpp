#include <algorithm>
#include <map>
#include <utility>

#include "api/boundary.h"
#include "backends/compile/code_cache.h"
#include "backends/registry/registry.h"
#include "backends/session/frame.h"
#include "backends/session/worlds.h"
#include "scenes/load/orientation.h"
#include "scenes/load/sequence.h"
#include "scenes/model/checked.h"
#include "support/errors.h"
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
      : name_(std::move(name)), scene_(std::move(scene)), size_(size) {}

  std::size_t size() const { return size_; }
  std::vector<std::string> take_notes() { return std::exchange(scene_.notes, {}); }

  void set(const std::string& key, const std::string& value) {
    if (setting_called(key).table == "particles")
      throw InputError("{} is for reading a file, so give it to SphereScene::load", key);
    scene_.settings = parse_flags({{key, value}}).over(scene_.settings);
  }

  void use_gpu(int ordinal) {
    Registry other = registry_on(ordinal);
    drop_device_scenes();
    kernels_.clear();
    registry_ = std::move(other);
  }

  void move(Floats centers) {
    if (centers.size != 3 * size())
      throw InputError("centers has {} numbers for {} spheres", centers.size, size());
    for_each_sphere(size(),
                    [&](std::size_t i) { checked_position("center", triple_at(centers, i)); });
    for (std::size_t i = 0; i < size(); ++i)
      scene_.spheres[i].center = narrow(triple_at(centers, i));
    moved_on_ = nullptr;
    device_scenes_ = {};
  }

  void move_on_gpu(const kernel::Centers& centers) {
    const std::shared_ptr<Device> gpu = any_gpu();
    DeviceScene& device_scene = device_scenes_.on(gpu, scene_);
    device_scene.move(centers, static_cast<std::uint32_t>(size()));
    moved_on_ = gpu;
    device_scenes_.keep_only(*gpu);
    // Which lamps hide each other is worked out on the host.
    if (device_scene.view().lights.count > 0) return drop_device_scenes();
    try {
      device_scene.rebuild();
    } catch (const DeviceError&) {
      drop_device_scenes();  // With no index, it would render nothing.
      throw;
    }
  }

  Rendering render(const std::string& text) {
    const Variant variant = registry_.resolve(parse_variant(text));
    const std::shared_ptr<Device> device = registry_.device_for(variant);
    const Settings& settings = scene_.settings;
    const bool needs_framing = !settings.camera.eye || !settings.camera.target;
    if (needs_framing || device != moved_on_) fetch_spheres();
    if (needs_framing) orient_camera(scene_.settings, scene_.spheres, false);
    complete_settings(scene_);

    const DeviceScene& device_scene = device_scenes_.on(device, scene_);
    std::unique_ptr<Kernel>& kernel = kernels_[variant.name()];
    if (const SceneTraits traits = traits_of(device_scene, settings);
        !kernel || !kernel->suits(traits)) {
      kernel = registry_.prepare(variant, traits);
      if (!kernel->report().log.empty()) scene_.notes.push_back(kernel->report().log);
    }
    Film film(device, settings.render.width, settings.render.height);
    RenderScheduler scheduler = cautious_scheduler(device_scene, settings);
    const Tally tally = render_frame(*kernel, device_scene, settings, film, scheduler);
    return Rendering(std::make_shared<Rendering::State>(Rendering::State{
        film.read(), {settings, scene_.legend, name_, variant.name()}, tally.kernel_ms}));
  }

 private:
  /// Every GPU backend has the same device. If none works, aot says why.
  std::shared_ptr<Device> any_gpu() const {
    const std::shared_ptr<Device> best = registry_.device_for(registry_.resolve({"auto", {}}));
    return best->info().is_gpu() ? best : registry_.device_for({"aot", {}});
  }

  /// Brings the host's spheres up to date.
  void fetch_spheres() {
    if (!moved_on_) return;
    scene_.spheres = moved_on_->fetch(device_scenes_.on(moved_on_, scene_).view().geometry.spheres,
                                      scene_.spheres.size());
    moved_on_ = nullptr;
  }

  void drop_device_scenes() {
    fetch_spheres();
    device_scenes_ = {};
  }

  std::string name_;
  Scene scene_;
  std::size_t size_;
  Registry registry_ = registry_on(0);
  DeviceScenes device_scenes_;
  std::shared_ptr<Device>
      moved_on_;  ///< Whose device scene has newer centres than `scene_`, if any.
  std::map<std::string, std::unique_ptr<Kernel>> kernels_;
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
