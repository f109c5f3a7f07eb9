#include "scenes/load/data_file.h"

#include <algorithm>
#include <utility>

#include "scenes/model/checked.h"
#include "scenes/settings/overrides.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

void require_wanted(const Particles& particles, const ReadOptions& options, std::string_view file) {
  for (const std::string& name : options.wanted) {
    if (particles.spheres.empty() || particles.property(name) != nullptr) continue;
    const std::vector<std::string_view> choices(particles.column_names.begin(),
                                                particles.column_names.end());
    throw InputError("{}: {}", file, unknown_name("column", name, choices));
  }
}

}  // namespace

template <class Action>
decltype(auto) DataFile::blaming_the_line(const Action& action) const {
  return source_.place.empty() ? action() : blame(source_.place, action);
}

void DataFile::restyle(const DataSettings& outer) {
  DataSettings merged = overridden(source_.settings, outer);
  ReadOptions& options = merged.reading;
  options.wanted.clear();
  if (std::string column = column_for(merged.style); !column.empty())
    options.wanted.push_back(std::move(column));
  if (!trajectory_ || options != options_) blaming_the_line([&] { open(options); });
  style_ = std::move(merged.style);
}

void DataFile::open(const ReadOptions& options) {
  const std::vector<std::string>& names = source_.names;
  Trajectory opened =
      names.size() == 1
          ? Trajectory(names.front(), options)
          : Trajectory(std::vector<std::filesystem::path>(names.begin(), names.end()), options);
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
  require_wanted(*key, options, names.front());
  defaults_ = StyleDefaults(*key);
  if (const auto text = rounding_note(names.front(), key->rounding, defaults_.radius))
    opened.notes().add(*text);
  key_frame_ = held_index_ = index;
  hold(std::move(*key));
  if (!stays_open_) opened.close();
  trajectory_ = std::move(opened);
  options_ = options;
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
void DataFile::match_key_column(Particles& particles, std::size_t index) const {
  require_wanted(particles, options_, source_.names.front());
  if (particles.properties.empty()) return;
  Property& column = particles.properties.front();
  if (!defaults_.column.labels().empty()) {
    column.take_as_words();
  } else if (!column.labels.names.empty() && index > key_frame_) {
    throw InputError("{}: {} holds numbers in frame {}, but words in frame {}",
                     source_.names.front(), column.name, key_frame_, index);
  }
}

const Particles* DataFile::frame(std::size_t index) {
  if (!held_ || held_index_ != index) {
    held_.reset();
    auto particles = blaming_the_line([&] { return trajectory_->read(index); });
    if (!stays_open_) trajectory_->close();
    if (particles) {
      match_key_column(*particles, index);
      hold(std::move(*particles));
    }
    held_index_ = index;
  }
  return held_.get();
}

std::optional<Range> DataFile::value_range() const {
  return blame(source_.names.front(),
               [&] { return ParticleMapper(*held_, style_, defaults_).value_range(); });
}

Choices DataFile::add_to(Scene& scene) {
  const std::string& name = source_.names.front();
  return blame(name, [&] {
    const ParticleMapper mapper(*held_, style_, defaults_);
    mapper.add_to(scene);
    if (held_->spheres.empty()) {
      notes().add(fmt::format("{}: frame {} has no particles", name, held_index_));
    } else {
      for (const std::string& text : mapper.notes()) notes().add(fmt::format("{}: {}", name, text));
    }
    return mapper.choices();
  });
}

std::vector<std::string> DataFile::files() const {
  const std::vector<std::filesystem::path> files = trajectory_->files();
  return {files.begin(), files.end()};
}

}  // namespace spherelab
