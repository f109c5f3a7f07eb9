#include "scenes/load/data_file.h"

#include <algorithm>
#include <utility>

#include "scenes/load/arrange.h"
#include "scenes/model/checked.h"
#include "scenes/settings/overrides.h"
#include "scenes/style/particle_mapper.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

/// A movie's colour range is filled in after its census.
bool have_same_census(Style a, const Style& b) {
  a.color_range = b.color_range;
  return a == b;
}

Particles arranged_for(Particles particles, const Arrangement& arrangement, const std::string& file,
                       Notes& notes) {
  std::vector<std::string> texts;
  particles = blame(file, [&] { return arranged(std::move(particles), arrangement, texts); });
  for (const std::string& text : texts) notes.add(file, text);
  return particles;
}

}  // namespace

template <class Action>
decltype(auto) DataFile::blaming_the_line(const Action& action) const {
  return source_.place.empty() ? action() : blame(source_.place, action);
}

void DataFile::restyle(const DataSettings& outer) {
  DataSettings merged = overridden(source_.settings, outer);
  ReadOptions& options = merged.reading;
  want_for(merged.style, options);
  want_for(merged.arrangement, options);
  const bool reads_alike =
      !needs_opening_ && options == options_ && merged.arrangement == arrangement_;
  if (!reads_alike || !have_same_census(style_, merged.style)) census_.reset();
  if (!reads_alike) blaming_the_line([&] { open(options, merged.arrangement); });
  style_ = std::move(merged.style);
}

void DataFile::amend(std::shared_ptr<const GivenParticles> given, bool starts_afresh) {
  source_.given = std::move(given);
  held_.reset();
  census_.reset();
  trajectory_->amend(source_.given);
  needs_opening_ = needs_opening_ || starts_afresh;
}

bool DataFile::leaves_centers_alone() const {
  const bool may_convert = options_.unit != LengthUnit::kAuto || !options_.topology.empty();
  return arrangement_ == Arrangement{} && (source_.has_files || !may_convert);
}

Trajectory DataFile::trajectory_with(const ReadOptions& options) const {
  const std::vector<std::string>& names = source_.names;
  if (!source_.has_files) return {names.front(), source_.given, options};
  Trajectory opened =
      names.size() == 1
          ? Trajectory(names.front(), options)
          : Trajectory(std::vector<std::filesystem::path>(names.begin(), names.end()), options);
  opened.amend(source_.given);
  return opened;
}

void DataFile::open(const ReadOptions& options, const Arrangement& arrangement) {
  const std::vector<std::string>& names = source_.names;
  Trajectory opened = trajectory_with(options);
  if (trajectory_) opened.notes() = notes();
  std::size_t index = 0;
  std::optional<Particles> key = opened.read(0);
  if (!key) throw InputError("{} has no frames", names.front());
  while (key->spheres.empty()) {
    auto next = opened.read(index + 1);
    if (!next) break;
    key = std::move(next);
    ++index;
  }
  particle_count_ = key->spheres.size();
  key = arranged_for(std::move(*key), arrangement, names.front(), opened.notes());
  defaults_ = StyleDefaults(*key);
  if (const auto text = rounding_note(names.front(), key->rounding, defaults_.radius))
    opened.notes().add(*text);
  key_frame_ = held_index_ = index;
  hold(std::move(*key));
  if (!stays_open_) opened.close();
  trajectory_ = std::move(opened);
  needs_opening_ = false;
  options_ = options;
  arrangement_ = arrangement;
}

void DataFile::hold(Particles particles) {
  most_particles_ = std::max(most_particles_, particles.spheres.size());
  held_ = std::make_shared<const Particles>(std::move(particles));
}

std::size_t DataFile::count() {
  const std::size_t frames = blaming_the_line([&] { return trajectory_->count(); });
  if (!stays_open_) trajectory_->close();
  return frames;
}

/// A column holds words or numbers in every frame, or its colours would change their meaning.
void DataFile::match_key_columns(Particles& particles, std::size_t index) const {
  for (Property& column : particles.properties) {
    if (defaults_.words.contains(lower_case(column.name))) {
      column.take_as_words();
    } else if (!column.labels.names.empty() && index > key_frame_) {
      throw InputError("{}: {} holds numbers in frame {}, but words in frame {}",
                       source_.names.front(), column.name, key_frame_, index);
    }
  }
}

const Particles* DataFile::frame(std::size_t index) {
  if (!held_ || held_index_ != index) {
    held_.reset();
    auto particles = blaming_the_line([&] { return trajectory_->read(index); });
    if (!stays_open_) trajectory_->close();
    if (particles) {
      particle_count_ = particles->spheres.size();
      match_key_columns(*particles, index);
      hold(arranged_for(std::move(*particles), arrangement_, source_.names.front(), notes()));
    }
    held_index_ = index;
  }
  return held_.get();
}

std::optional<Range> DataFile::value_range() const {
  return blame(source_.names.front(),
               [&] { return ParticleMapper(*held_, style_, defaults_).value_range(); });
}

void DataFile::take_census(std::size_t first, std::size_t last, const Annotations& annotations) {
  census_.reset();
  if (style_.color_by.empty() && !shows_legend(style_, annotations)) return;
  // Types and words seldom come and go, unless something else picks the particles.
  const bool may_change = may_be_by_numbers(style_, defaults_) || !style_.select.empty() ||
                          !style_.rules.empty() || style_.slice;
  const std::size_t steps = std::min<std::size_t>(last - first, may_change ? 15 : 1);
  for (std::size_t step = 0; step <= steps; ++step) {
    const Particles* particles = frame(step == 0 ? first : first + (last - first) * step / steps);
    if (particles == nullptr) return;
    if (particles->spheres.empty()) continue;
    if (!census_) census_.emplace();
    blame(source_.names.front(),
          [&] { census_->add(ParticleMapper(*particles, style_, defaults_).census()); });
    if (census_->is_continuous) return;
  }
}

std::optional<Range> DataFile::range_for(Range values) const {
  // The census sees fewer frames, and takes the zeros of particles at rest for a class.
  const bool are_whole = values == Range{std::floor(values.low), std::floor(values.high)};
  if (are_whole && census_ && census_->has_classes() && !style_.color_map) return std::nullopt;
  if (style_.map() != ColorMap::kCoolwarm) return values;
  const double reach = std::max(std::abs(values.low), std::abs(values.high));
  return Range{-reach, reach};
}

Choices DataFile::add_to(Scene& scene) {
  const std::string& name = source_.names.front();
  added_frame_ = held_index_;
  first_sphere_ = scene.spheres.size();
  first_capsule_ = scene.capsules.size();
  if (!scene.moment.time && !scene.moment.step) scene.moment = held_->moment;
  return blame(name, [&] {
    ParticleMapper mapper(*held_, style_, defaults_);
    const Census own = mapper.census();
    const Census& census = census_ ? *census_ : own;
    mapper.add_to(scene, census);
    if (held_->spheres.empty()) {
      notes().add(fmt::format("{}: frame {} has no particles", name, held_index_));
      return mapper.choices(census);
    }
    for (const std::string& text : mapper.notes(census))
      notes().add(fmt::format("{}: {}", name, text));
    if (!mapper.uses_scale(census) && !census.covers(own)) {
      notes().add(fmt::format("{}: some frames show values that the legend lacks{}", name,
                              census.classes.empty() ? "" : ", in grey; --color-map gives a bar"));
    }
    return mapper.choices(census);
  });
}

std::optional<ParticleFacts> DataFile::describe_sphere(std::size_t index) const {
  return index < first_sphere_ ? std::nullopt : describe(index - first_sphere_, false);
}

std::optional<ParticleFacts> DataFile::describe_capsule(std::size_t index) const {
  return index < first_capsule_ ? std::nullopt : describe(index - first_capsule_, true);
}

std::optional<ParticleFacts> DataFile::describe(std::size_t primitive, bool is_capsule) const {
  DataFile copy = *this;
  if (copy.frame(added_frame_) == nullptr) return std::nullopt;
  if (const auto read = files(); !read.empty() && std::filesystem::is_regular_file(read.front())) {
    ReadOptions options = options_;
    for (const std::string& name : ColumnSet(*copy.held_).names())
      want_column(name, options.wanted);
    copy.open(options, arrangement_);
    if (copy.frame(added_frame_) == nullptr) return std::nullopt;
  }
  ParticleMapper mapper(*copy.held_, style_, copy.defaults_);
  Scene scene;
  Owners owners;
  mapper.add_to(scene, mapper.census(), &owners);
  const std::vector<std::uint32_t>& particles = is_capsule ? owners.capsules : owners.spheres;
  if (primitive >= particles.size()) return std::nullopt;
  return ParticleFacts{particles[primitive], mapper.columns().texts_of(particles[primitive])};
}

std::vector<std::string> DataFile::files() const {
  const std::vector<std::filesystem::path> files = trajectory_->files();
  return {files.begin(), files.end()};
}

}  // namespace spherelab
