#include "scenes/load/sequence.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "scenes/load/orientation.h"
#include "scenes/load/topology_file.h"
#include "scenes/style/cell_outline.h"
#include "support/failure.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

/// Floats where they will do, which is what stored reports and pictures have among their settings.
Range shortened(Range range) {
  // g++ 12 drops the rounding of two numbers side by side.
  const volatile auto low = static_cast<float>(range.low);
  const Range rough{low, static_cast<float>(range.high)};
  const double error = std::abs(rough.low - range.low) + std::abs(rough.high - range.high);
  return range.low == range.high || error < 1e-4 * (range.high - range.low) ? rough : range;
}

/// Equal values lie in the middle of the map.
Range opened_up(Range range) {
  if (range.low < range.high) return range;
  const double margin = range.low == 0 ? 1 : std::abs(range.low) / 2;
  return {range.low - margin, range.high + margin};
}

/// Counts it among the scene's files, and says where it has less effect than one would think.
void add_environment(Scene& scene) {
  const RenderSettings& render = scene.settings.render;
  if (render.environment.empty()) {
    if (render.environment_turn != 0 || render.environment_up)
      scene.notes.emplace_back(
          "--environment-turn and --environment-up do nothing without --environment");
    return;
  }
  scene.files.push_back(render.environment);
  if (!render.environment_up && normalize(scene.settings.camera.upward()).y < 0.7)
    scene.notes.emplace_back(
        "the environment's top is +y, and the camera's is not; --environment-up moves it");
  if (render.integrator != Integrator::kPath)
    scene.notes.emplace_back(
        "the environment is only a backdrop here; with --integrator path it lights the scene");
}

void add_render_settings(Scene& scene) {
  add_environment(scene);
  const RenderSettings& render = scene.settings.render;
  if (!render.texture.empty()) scene.files.push_back(render.texture);
  if (render.min_samples && render.noise == 0)
    scene.notes.emplace_back("--min-samples does nothing without --noise");
}

/// As a setting it is recorded in pictures, which can then be rendered again.
void set_topology_apart(std::vector<std::string>& names, Overrides& overrides) {
  const Setting* const setting = &setting_called("topology");
  if (!overrides.values.contains(setting)) {
    std::vector<std::filesystem::path> files(names.begin(), names.end());
    const std::string topology = take_topology(files);
    if (topology.empty()) return;
    overrides.values[setting] = topology;
  }
  const auto found = std::ranges::find(names, to_text(overrides.values[setting]));
  if (names.size() > 1 && found != names.end()) names.erase(found);
}

}  // namespace

Sequence::Sequence(std::vector<std::string> names, Overrides overrides) {
  const std::size_t named = names.size();
  set_topology_apart(names, overrides);
  name_ = names.at(0);
  Description description = describe(names);
  if (names.size() < named) {
    description.scene.settings.data.reading.topology =
        to_text(overrides.values.at(&setting_called("topology")));
  }
  start(std::move(description), overrides);
}

Sequence::Sequence(std::string name, std::shared_ptr<const GivenParticles> given,
                   const Overrides& overrides)
    : name_(std::move(name)) {
  start({{}, {{{name_}, {}, "", std::move(given), /*has_files=*/false}}}, overrides);
}

void Sequence::start(Description description, const Overrides& overrides) {
  fixed_ = std::move(description.scene);
  own_settings_ = fixed_.settings;
  // A process may have only about a thousand open, and a movie reads with several copies of this.
  constexpr std::size_t kMostOpenFiles = 32;
  for (DataSource& source : description.data)
    data_.emplace_back(std::move(source), data_.size() < kMostOpenFiles);
  is_data_alone_ = has_data() && fixed_.files.empty();
  restyle(overrides.over(own_settings_).data);
  choose_own_settings();
  declare(overrides.over(own_settings_));
}

void Sequence::choose_own_settings() {
  if (!is_data_alone_) return;
  const Particles& key = *data_.front().frame(data_.front().key_frame());
  are_atoms_ = key.topology.types_are_elements;
  const bool is_matte = std::ranges::all_of(key.materials, [](const Material& material) {
    return is_diffuse(material) && !emits(material);
  });
  own_settings_.render = (is_matte ? figure_settings() : Settings{}).render;
}

void Sequence::declare(const Settings& settings) {
  DataSettings data = settings.data;
  restyle(data);
  count_from_the_start(data);
  if (!has_data() && data != DataSettings{}) {
    require(data.frame);
    throw InputError("{} has no data file, which the settings for particles need", name_);
  }
  fixed_.settings = settings;
  fixed_.settings.data = data;
}

void Sequence::amend(std::shared_ptr<const GivenParticles> given, bool starts_afresh,
                     const DataSettings& data) {
  data_.at(0).amend(std::move(given), starts_afresh);
  survey_.reset();
  restyle(data);
  if (starts_afresh) choose_own_settings();
}

void Sequence::count_from_the_start(DataSettings& data) {
  if (!std::exchange(data.counts_from_end, false)) return;
  if (data.frame > count())
    throw InputError("{} has no frame -{}, since it has {} in all", name_, data.frame, count());
  data.frame = static_cast<std::uint32_t>(count() - data.frame);
}

void Sequence::restyle(const DataSettings& data) {
  for (DataFile& file : data_) file.restyle(data);
}

bool Sequence::suits_copies() const {
  return has_data() && std::ranges::all_of(data_, std::mem_fn(&DataFile::suits_copies));
}

std::size_t Sequence::most_spheres() const {
  std::size_t count = fixed_.spheres.size();
  for (const DataFile& file : data_) count += file.most_particles();
  return count;
}

bool Sequence::seek(std::size_t index) {
  bool any_has_it = index == 0;
  for (DataFile& file : data_) {
    const Particles* particles = file.frame(index);
    any_has_it = any_has_it || particles != nullptr;
    if (particles == nullptr && data_.size() > 1 && file.count() == 1) particles = file.frame(0);
    if (particles == nullptr) return false;
  }
  return any_has_it;
}

void Sequence::require(std::size_t index) {
  if (seek(index)) return;
  const std::size_t last = count() - 1;
  throw InputError("{} has no frame {}, only {}", name_, index,
                   last == 0 ? "frame 0" : fmt::format("0 to {}", last));
}

std::size_t Sequence::count() {
  if (count_) return *count_;
  std::size_t fewest = 1;
  for (DataFile& file : data_) {
    if (const std::size_t own = file.count(); own > 1)
      fewest = fewest == 1 ? own : std::min(fewest, own);
  }
  count_ = fewest;
  return fewest;
}

std::size_t Sequence::first_filled(Span span) const {
  std::size_t index = span.first;
  for (const DataFile& file : data_) index = std::max(index, file.key_frame());
  return std::min(index, span.last);
}

std::optional<Range> Sequence::color_range(const DataSettings& data, Span span) {
  restyle(data);
  for (DataFile& file : data_) {
    // A broken frame fails in its turn, after the pictures before it.
    attempt([&] { file.take_census(first_filled(span), span.last, fixed_.settings.annotations); });
  }
  if (data.style.color_range) return data.style.color_range;
  if (std::ranges::none_of(data_, std::mem_fn(&DataFile::needs_range))) return std::nullopt;
  for (const DataFile& file : data_) {
    if (file.given_range()) return file.given_range();  // One colour bar serves all the files.
  }
  std::optional<Range> range = survey(data, span).values;
  const auto has_bar = [&](const DataFile& file) {
    return range && file.needs_range() && file.range_for(*range);
  };
  const auto with_bar = std::ranges::find_if(data_, has_bar);
  range = with_bar == data_.end() ? std::nullopt : with_bar->range_for(*range);
  if (range && !column_for(data.style).empty()) range = shortened(*range);
  return range ? opened_up(*range) : range;
}

void Sequence::watch_values() {
  restyle(fixed_.settings.data);
  watches_values_ = std::ranges::any_of(data_, std::mem_fn(&DataFile::needs_range)) &&
                    std::ranges::none_of(
                        data_, [](const DataFile& file) { return file.given_range().has_value(); });
}

Scene Sequence::particles_of(std::size_t index, const Settings& settings) {
  restyle(settings.data);
  require(index);
  // Without data the spheres may be very many, and are seldom wanted twice.
  Scene scene = has_data() ? fixed_ : std::exchange(fixed_, {});
  if (!has_data()) {
    fixed_.settings = scene.settings;
    if (std::exchange(has_given_spheres_, true)) scene = describe({name_}).scene;
  }
  fixed_.notes.clear();
  scene.settings = settings;
  scene.own_settings = own_settings_;
  scene.is_all_data = has_data() && scene.spheres.empty();
  scene.settings.data.frame = static_cast<std::uint32_t>(index);
  for (DataFile& file : data_) {
    Choices choices = file.add_to(scene);
    if (&file == &data_.front()) choices_ = std::move(choices);
  }
  sphere_count_ = scene.spheres.size();
  if (watches_values_) add_values(scene.values, /*of_all_files=*/true);
  scene.notes = take_notes(std::move(scene.notes));
  return scene;
}

std::vector<std::string> Sequence::take_notes(std::vector<std::string> notes) {
  for (DataFile& file : data_) {
    if (data_.size() > 1 && count_ && file.count() > *count_) {
      file.notes().add(fmt::format("{} has {} frames, but another file ends after {}",
                                   file.source().names.front(), file.count(), *count_));
    }
    notes = file.notes().take(std::move(notes));
  }
  return notes;
}

std::vector<Cell> Sequence::shown_cells() const {
  std::vector<Cell> cells;
  for (const DataFile& file : data_) {
    if (const auto cell = file.shown_cell()) cells.push_back(*cell);
  }
  return cells;
}

Scene Sequence::frame(const Settings& settings) {
  Scene scene = particles_of(settings.data.frame, settings);
  for (const Cell& cell : shown_cells()) add_outline(scene, cell);
  return scene;
}

void Sequence::complete(Scene& scene, const std::function<void()>& add_outlines,
                        std::span<const Ball> passing, Framing framing) const {
  // The outlines must be in view, but are no part of the shape or the size of the particles.
  LazySubject subject(scene, passing);
  if (is_data_alone_) {
    orient_camera(scene, subject, are_atoms_);
    stand_environment_upright(scene.settings);
  }
  complete_occlusion(scene, subject);
  add_outlines();
  complete_settings(scene, subject, framing);
}

Scene Sequence::begin(Span span, Framing framing) {
  Settings settings = fixed_.settings;
  std::vector<Ball> passing;
  if (span.last > span.first + 1 &&
      (!settings.camera.eye || !settings.camera.target || settings.render.floor))
    passing = survey(settings.data, span, /*finds_hull=*/true).hull;
  settings.data.style.color_range = color_range(settings.data, span);
  Scene scene = particles_of(span.last, settings);
  std::vector<Cell> cells = shown_cells();
  if (span.first != span.last) {
    scene.second_frame = scene.spheres.size();
    scene.append(particles_of(first_filled(span), settings));
    for (const Cell& cell : shown_cells()) cells.push_back(cell);
  }
  const auto add_outlines = [&] {
    for (const Cell& cell : cells) add_outline(scene, cell);
  };
  complete(scene, add_outlines, passing, framing);
  if (span.first != span.last) {
    Scene ends = std::move(scene);
    ends.settings.data.frame = static_cast<std::uint32_t>(span.first);
    scene = frame(ends.settings);
    scene.notes.insert(scene.notes.begin(), ends.notes.begin(), ends.notes.end());
  }
  for (const DataFile& file : data_) {
    for (std::string& name : file.files()) scene.files.push_back(std::move(name));
  }
  add_render_settings(scene);
  return scene;
}

Scene Sequence::still() {
  const std::size_t frame = fixed_.settings.data.frame;
  Scene scene = begin({frame, frame});
  scene.settings.camera = camera_at(scene.settings.camera, time_of(frame));
  return scene;
}

Camera Sequence::complete_again(Scene& scene) {
  const Settings before = std::exchange(scene.settings, fixed_.settings);
  scene.settings.data = before.data;
  const std::vector<std::string> files = scene.files;
  const std::size_t count = scene.capsules.size();
  const std::size_t outlines = std::exchange(scene.outline_capsules, 0);
  const std::vector<Capsule> edges(scene.capsules.end() - static_cast<std::ptrdiff_t>(outlines),
                                   scene.capsules.end());
  scene.capsules.resize(count - outlines);
  const auto add_outlines = [&] {
    scene.capsules.resize(count - outlines);
    scene.capsules.insert(scene.capsules.end(), edges.begin(), edges.end());
    scene.outline_capsules = outlines;
  };
  try {
    complete(scene, add_outlines, {}, Framing::kOneSide);
    add_render_settings(scene);
    scene.files = files;
    Camera& camera = scene.settings.camera;
    return std::exchange(camera, camera_at(camera, time_of(before.data.frame)));
  } catch (...) {
    add_outlines();
    scene.settings = before;
    throw;
  }
}

MovieTime Sequence::time_of(std::size_t frame) {
  const std::size_t last = fixed_.settings.camera.keys.empty() ? frame : count() - 1;
  return {static_cast<double>(frame), 0, static_cast<double>(last)};
}

std::optional<ParticleFacts> Sequence::facts_of(std::size_t index, bool is_capsule) const {
  for (const DataFile& file : data_) {
    if (auto facts = is_capsule ? file.describe_capsule(index) : file.describe_sphere(index))
      return facts;
  }
  return std::nullopt;
}

Description Sequence::description() const {
  Description description{fixed_, {}};
  for (const DataFile& file : data_) description.data.push_back(file.source());
  return description;
}

}  // namespace spherelab
