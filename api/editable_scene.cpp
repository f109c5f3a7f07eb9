#include "api/editable_scene.h"

#include <atomic>
#include <utility>

#include "api/particle_arrays.h"
#include "scenes/load/orientation.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

std::uint64_t new_contents() {
  static std::atomic<std::uint64_t> count = 0;
  return ++count;
}

bool needs_spheres_to_complete(const Settings& settings) {
  const RenderSettings& render = settings.render;
  return !settings.camera.eye || !settings.camera.target || !render.ao_distance ||
         (render.floor && !render.floor_at) || (render.depth_cue && !render.depth_cue_distance);
}

/// `asked`, with what was worked out for `before` wherever the same is still asked for.
Settings steadied(Settings asked, const Settings& before, const Settings& completed) {
  RenderSettings& render = asked.render;
  const auto keep = [&](auto member) {
    if (!(render.*member) && !(before.render.*member)) render.*member = completed.render.*member;
  };
  if (render.integrator == before.render.integrator) keep(&RenderSettings::ao_distance);
  if (render.floor && asked.camera.up == before.camera.up) keep(&RenderSettings::floor_at);
  if (render.depth_cue) keep(&RenderSettings::depth_cue_distance);
  if (asked.camera == before.camera && render.width == before.render.width &&
      render.height == before.render.height)
    asked.camera = completed.camera;
  return asked;
}

}  // namespace

std::shared_ptr<Device> gpu_of(const Registry& registry) {
  const bool only_nvrtc_works = registry.obstacle("aot") && !registry.obstacle("nvrtc");
  return registry.device_for({only_nvrtc_works ? "nvrtc" : "aot", {}});
}

EditableScene::EditableScene(Sequence sequence, Overrides flags, Registry registry)
    : sequence_(std::move(sequence)),
      flags_(std::move(flags)),
      asked_(asked_with(flags_)),
      registry_(std::move(registry)),
      session_(std::in_place, registry_) {
  show(sequence_.still());
}

Notes& EditableScene::notes() {
  for (const std::string& note : session_->notes().take(std::exchange(session_->scene().notes, {})))
    notes_.add(note);
  return notes_;
}

std::shared_ptr<const GivenParticles> EditableScene::given() const {
  const DataFile* const file = sequence_.only_file();
  return file != nullptr ? file->source().given : nullptr;
}

void EditableScene::show(Scene scene) {
  notes();
  const DataFile* const file = sequence_.only_file();
  const std::size_t count = file != nullptr ? file->particle_count() : scene.spheres.size();
  shown_ = {count, sequence_.choices().color_sources,
            file != nullptr && scene.is_all_data && scene.spheres.size() == count &&
                file->leaves_centers_alone(),
            file != nullptr && file->ignores_centers()};
  session_->edit() = std::move(scene);
  contents_ = new_contents();
  spheres_are_newer_ = false;
}

void EditableScene::amend(const DataSettings& data, bool keeps_view,
                          std::optional<GivenParticles> change) {
  if (data.frame != asked_.data.frame || data.counts_from_end != asked_.data.counts_from_end) {
    if (has_moved_ && sequence_.count() > 1)
      notes_.add("a frame of the file takes the place of the particles that were moved");
    if (given() && sequence_.only_file()->source().has_files) sequence_.amend(nullptr, true, data);
    if (sequence_.count() > 1) return;
  }
  if (spheres_are_newer_ && !(change && change->centers)) {
    if (!shown_.spheres_are_particles)
      throw InputError(
          "the spheres were moved without their particles, so they cannot be styled again; move "
          "them with update");
    session_->fetch_spheres();
    if (!change) change.emplace();
    change->centers = centers_of(session_->scene().spheres);
  }
  if (!change) return;
  const bool starts_afresh =
      is_provisional_ || !keeps_view || particle_count() == 0 || change->bears_on_defaults();
  if (const auto earlier = given()) change->fill_from(*earlier);
  sequence_.amend(std::make_shared<GivenParticles>(std::move(*change)), starts_afresh, data);
}

Settings EditableScene::with_earlier_views(Settings asked) {
  // A loop may ask for a new one at every step. The first and the latest are those that recur.
  constexpr std::size_t kMost = 64;
  if (views_.empty() || views_.back().asked != asked_)
    views_.push_back({asked_, session_->settings()});
  if (views_.size() > kMost) views_.erase(views_.begin() + kMost / 2);
  for (const View& view : views_) asked = steadied(asked, view.asked, view.completed);
  return asked;
}

void EditableScene::remake(Overrides flags, bool keeps_view, std::optional<GivenParticles> change) {
  keeps_view = keeps_view && !is_provisional_;
  Settings asked = asked_with(flags);
  const bool restyles =
      sequence_.has_data() &&
      (change || movie_ || (!keeps_view && spheres_are_newer_ && shown_.spheres_are_particles) ||
       asked.data != asked_.data ||
       asked.annotations.legend_title != asked_.annotations.legend_title);
  const std::shared_ptr<const GivenParticles> earlier = given();
  const Settings declared = sequence_.declared_settings();
  try {
    if (restyles) amend(asked.data, keeps_view, std::move(change));
    asked = asked_with(flags);  // New materials may call for other light.
    const Settings settings = keeps_view ? with_earlier_views(asked) : asked;
    sequence_.declare(settings);
    if (restyles) {
      show(sequence_.still());
    } else {
      if (needs_spheres_to_complete(settings)) session_->fetch_spheres();
      sequence_.complete_again(session_->scene());
    }
  } catch (...) {
    // If this fails too, the next change will say so.
    attempt([&] {
      if (given() != earlier) sequence_.amend(earlier, true, declared.data);
      sequence_.declare(declared);
    });
    throw;
  }
  flags_ = std::move(flags);
  asked_ = asked;
  movie_.reset();
  is_stale_ = false;
  has_moved_ = has_moved_ && keeps_view;
  if (!keeps_view) views_.clear();
}

void EditableScene::set(const std::string& key, const std::string& value) {
  const Overrides flag = parse_flags({{key, value}});
  const Setting& setting = *flag.values.begin()->first;
  if (setting.key == "key")
    throw InputError(
        "camera keys are for movies; give them to configure, or set eye and target before each "
        "picture");
  Overrides flags = flags_;
  flags.add(flag);
  if (movie_ && setting.key == "frame") {
    show_frame(flag.over({}).data);
    if (has_only_a_moving_camera()) return;  // The scene has no such frame.
  } else if (setting.table == "particles") {
    return remake(std::move(flags), /*keeps_view=*/true);
  } else if (!is_provisional_) {
    // They are completed for the next picture, since they need not make sense after each change.
    session_->scene().settings = flag.over(session_->settings());
    if (movie_) movie_->camera = flag.over({.camera = movie_->camera}).camera;
  }
  flags_ = std::move(flags);
  is_stale_ = is_provisional_;
  if (!is_provisional_) asked_ = asked_with(flags_);
}

void EditableScene::set_defaults(Overrides defaults) {
  if (defaults.values == defaults_.values) return;
  std::swap(defaults_, defaults);
  try {
    configure(flags_);
  } catch (...) {
    defaults_ = std::move(defaults);
    throw;
  }
}

bool EditableScene::has_only_a_moving_camera() {
  return asked_.camera.keys.size() > 1 && frame_count() == 1;
}

std::size_t EditableScene::movie_length() {
  return has_only_a_moving_camera() ? pictures_along(asked_.camera.keys) : frame_count();
}

void EditableScene::begin_movie(Span span) {
  if (span.first > span.last)
    throw InputError("a movie cannot begin at frame {} and end at {}", span.first, span.last);
  if (has_only_a_moving_camera()) {
    reframe();
    movie_ = {span, sequence_.complete_again(session_->scene())};
    session_->scene().settings.camera = camera_at(movie_->camera, time_of(span.first));
    is_provisional_ = false;
    return;
  }
  sequence_.require(span.last);
  if (frame_count() == 1) return reframe();
  const Settings asked = asked_with(flags_);
  if (given()) sequence_.amend(nullptr, true, asked.data);
  sequence_.declare(asked);
  sequence_.watch_values();
  Scene scene = sequence_.begin(span);
  movie_ = {span, scene.settings.camera};
  scene.settings.camera = camera_at(movie_->camera, time_of(span.first));
  show(std::move(scene));
  flags_.add(parse_flags({{"frame", std::to_string(span.first)}}));
  asked_ = asked_with(flags_);
  is_provisional_ = is_stale_ = has_moved_ = false;
  views_.clear();
}

MovieTime EditableScene::time_of(std::size_t frame) {
  const auto [first, last] = movie_->span;
  const auto now = static_cast<double>(frame);
  if (first != last) return {now, static_cast<double>(first), static_cast<double>(last)};
  if (!has_only_a_moving_camera()) return sequence_.time_of(frame);
  return {now, 0, static_cast<double>(std::max(movie_length() - 1, last))};
}

void EditableScene::show_frame(const DataSettings& data) {
  if (data.counts_from_end)
    throw InputError("a movie's frames are counted from 0, not from the end");
  const Camera camera = camera_at(movie_->camera, time_of(data.frame));
  if (has_only_a_moving_camera()) {
    session_->scene().settings.camera = camera;
    return;
  }
  Settings settings = session_->settings();
  settings.data.frame = data.frame;
  settings.camera = camera;
  show(sequence_.frame(settings));
  movie_->clipping.add(session_->scene());
  const bool is_at_an_end = data.frame == movie_->span.first || data.frame == movie_->span.last;
  if (const auto note = is_at_an_end ? movie_->clipping.note() : std::nullopt) notes_.add(*note);
}

std::shared_ptr<Device> EditableScene::device_with(const ParticleArrays::Centers& centers) const {
  if (!centers.gpu) return nullptr;
  if (const int own = registry_.machine().gpu.ordinal; *centers.gpu != own)
    throw InputError("the centres are on GPU {}, but the scene uses GPU {}", *centers.gpu, own);
  return gpu_of(registry_);
}

void EditableScene::update(const ParticleArrays& arrays) {
  const bool keeps_looks = shown_.spheres_are_particles && shown_.ignores_centers;
  if (has_only_centers(arrays) &&
      (!sequence_.has_data() || (keeps_looks && arrays.centers->count == sphere_count())))
    return move_spheres(*arrays.centers);
  if (sequence_.only_file() == nullptr) {
    throw InputError("{} has {}", name(),
                     sequence_.has_data() ? "several data files, so its particles cannot be changed"
                                          : "no data file, so only its centres can be changed");
  }
  GivenParticles change = given_by(arrays);
  if (arrays.centers) fetch_centers(*arrays.centers, device_with(*arrays.centers).get(), change);
  remake(flags_, /*keeps_view=*/true, std::move(change));
  has_moved_ = !is_provisional_;
  if (has_only_centers(arrays) && arrays.centers->gpu && !keeps_looks)
    notes_.add(
        "the centres go through the host, because the style hides, copies, joins or colours "
        "particles by them");
}

void EditableScene::move_spheres(const ParticleArrays::Centers& centers) {
  const Scene& scene = session_->scene();
  if (scene.capsules.size() > scene.outline_capsules)
    throw InputError(
        "the spheres cannot be moved, since the scene's bonds and other capsules would stay "
        "behind");
  if (centers.count != sphere_count())
    throw InputError("there are {} centres for {} spheres", centers.count, sphere_count());
  if (const std::shared_ptr<Device> gpu = device_with(centers)) {
    session_->move_spheres(gpu, view_of(centers), static_cast<std::uint32_t>(centers.count));
  } else {
    GivenParticles checked;
    fetch_centers(centers, nullptr, checked);
    std::vector<Sphere>& spheres = session_->edit().spheres;
    for (std::size_t i = 0; i < spheres.size(); ++i) spheres[i].center = (*checked.centers)[i];
  }
  contents_ = new_contents();
  spheres_are_newer_ = true;
  is_stale_ = is_provisional_;
  has_moved_ = !is_provisional_;
}

void EditableScene::use_registry(Registry registry) {
  notes();
  Scene scene = std::move(session_->edit());
  session_.emplace(registry_, std::move(scene));
  registry_ = std::move(registry);
}

void EditableScene::settle() {
  if (is_stale_) reframe();
  Scene& scene = session_->scene();
  if (needs_spheres_to_complete(scene.settings)) session_->fetch_spheres();
  LazySubject subject(scene);
  if (!scene.settings.camera.eye || !scene.settings.camera.target) {
    orient_camera(scene, subject, false);
    stand_environment_upright(scene.settings);
  }
  complete_settings(scene, subject);
  is_provisional_ = false;
}

}  // namespace spherelab
