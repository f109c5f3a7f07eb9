#include <utility>

#include "api/boundary.h"
#include "api/particle_arrays.h"
#include "api/scene_state.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

Overrides overrides_of(const SettingTexts& settings) {
  std::vector<TypedFlag> flags;
  flags.reserve(settings.size());
  for (const auto& [key, text] : settings) flags.push_back({key, text});
  return parse_flags(flags);
}

ParticleArrays arrays_of(Floats centers, Floats radii, Floats colors) {
  const std::size_t count = centers.size / 3;
  if (centers.size % 3 != 0)
    throw InputError("centers has {} numbers, which is not three for each sphere", centers.size);
  if (radii.size != count && radii.size != 1)
    throw InputError("there are {} radii for {} spheres", radii.size, count);
  if (colors.size != centers.size && colors.size != 3 && colors.size != 0)
    throw InputError("colors has {} numbers, and centers {}", colors.size, centers.size);
  return {.centers = {{centers.data, count}}, .radii = radii, .colors = colors};
}

void move_from_gpu(SceneState& scene, const void* numbers, bool are_doubles, std::size_t stride) {
  if (stride < 3) throw InputError("the stride must be 3 or more, not {}", stride);
  scene.move_spheres({.numbers = numbers,
                      .count = scene.sphere_count(),
                      .are_doubles = are_doubles,
                      .stride = static_cast<std::ptrdiff_t>(stride),
                      .gpu = scene.registry().machine().gpu.ordinal});
}

}  // namespace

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
    : SphereScene(from_arrays(at_boundary([&] { return arrays_of(centers, radii, colors); }))) {}

SphereScene SphereScene::from_arrays(const ParticleArrays& arrays, const SettingTexts& settings) {
  return at_boundary([&] {
    if (!arrays.centers) throw InputError("a scene needs centres");
    const Overrides flags = overrides_of(settings);
    const std::optional<int> gpu = arrays.centers->gpu;
    Registry registry = registry_on(gpu.value_or(0));
    auto given = std::make_shared<GivenParticles>(given_by(arrays));
    fetch_centers(*arrays.centers, gpu ? gpu_of(registry).get() : nullptr, *given);
    return SphereScene(
        std::make_unique<State>(Sequence("arrays", given, flags), flags, std::move(registry)));
  });
}

SphereScene SphereScene::open(const std::vector<std::string>& names, const SettingTexts& settings) {
  return at_boundary([&] {
    if (names.empty()) throw InputError("name a scene or a file");
    const Overrides flags = overrides_of(settings);
    return SphereScene(std::make_unique<State>(Sequence(names, flags), flags, registry_on(0)));
  });
}

SphereScene SphereScene::load(const std::string& name, const std::string& flags) {
  return at_boundary([&] {
    const Overrides parsed = parse_flag_line(flags);
    SphereScene scene(std::make_unique<State>(Sequence({name}, parsed), parsed, registry_on(0)));
    scene.state_->settle();
    return scene;
  });
}

std::size_t SphereScene::size() const { return state_->sphere_count(); }
std::size_t SphereScene::particle_count() const { return state_->particle_count(); }
std::vector<std::string> SphereScene::column_names() const { return state_->column_names(); }
std::vector<std::string> SphereScene::take_notes() { return state_->notes().take(); }

std::size_t SphereScene::frame_count() {
  return at_boundary([&] { return state_->frame_count(); });
}

std::size_t SphereScene::movie_length() {
  return at_boundary([&] { return state_->movie_length(); });
}

void SphereScene::set(const std::string& key, const std::string& value) {
  at_boundary([&] { state_->set(key, value); });
}

void SphereScene::configure(const SettingTexts& settings) {
  at_boundary([&] { state_->configure(overrides_of(settings)); });
}

void SphereScene::reframe() {
  at_boundary([&] { state_->reframe(); });
}

void SphereScene::begin_movie(std::size_t first, std::size_t last) {
  at_boundary([&] { state_->begin_movie({first, last}); });
}

void SphereScene::use_code(const UserCodeFiles& code) {
  at_boundary([&] { state_->use_code(code); });
}

void SphereScene::use_gpu(int ordinal) {
  at_boundary(
      [&] { state_->use_registry(registry_on(ordinal, state_->registry().machine().user)); });
}

void SphereScene::update(const ParticleArrays& arrays) {
  at_boundary([&] { state_->update(arrays); });
}

void SphereScene::move(Floats centers) {
  at_boundary([&] {
    if (centers.size != 3 * size())
      throw InputError("centers has {} numbers for {} spheres", centers.size, size());
    state_->move_spheres({centers.data, size()});
  });
}

void SphereScene::move_on_gpu(const float* centers, std::size_t stride) {
  at_boundary([&] { move_from_gpu(*state_, centers, /*are_doubles=*/false, stride); });
}

void SphereScene::move_on_gpu(const double* centers, std::size_t stride) {
  at_boundary([&] { move_from_gpu(*state_, centers, /*are_doubles=*/true, stride); });
}

Rendering SphereScene::render(const std::string& variant) {
  return at_boundary([&] { return state_->render(variant, /*stays_in_place=*/false); });
}

Rendering SphereScene::render_in_place(const std::string& variant) {
  return at_boundary([&] { return state_->render(variant, /*stays_in_place=*/true); });
}

}  // namespace spherelab
