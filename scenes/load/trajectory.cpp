#include "scenes/load/trajectory.h"

#include <algorithm>
#include <new>
#include <utility>

#include "scenes/formats/format.h"
#include "scenes/load/topology_file.h"
#include "scenes/particles/given.h"
#include "scenes/particles/normalize.h"
#include "support/files/file_series.h"
#include "support/files/numeric_order.h"
#include "support/files/standard_input.h"
#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {

namespace {

bool opens_again(const std::filesystem::path& file) {
  std::error_code unknown;
  return file == kStandardInput || is_regular_file(file, unknown);
}

/// GROMACS continues md.xtc in md.part0002.xtc, whose name sorts before it.
void put_first_part_first(std::vector<std::filesystem::path>& files) {
  const std::filesystem::path& front = files.front();
  if (!front.stem().extension().native().starts_with(".part")) return;
  const auto first = std::ranges::find(
      files, front.parent_path() / front.stem().stem().concat(front.extension().native()));
  if (first != files.end()) std::rotate(files.begin(), first, first + 1);
}

}  // namespace

Trajectory::Trajectory(const std::string& name, ReadOptions options)
    : Trajectory(files_named(name), std::move(options)) {}

Trajectory::Trajectory(std::vector<std::filesystem::path> files, ReadOptions options)
    : files_(std::move(files)) {
  if (files_.empty()) throw InputError("there is no file to read");
  if (options.topology.empty()) options.topology = take_topology(files_);
  if (files_.size() == 1 && !options.topology.empty()) files_ = files_named(files_.front());
  if (!options.topology.empty()) options.wanted.emplace_back(kIdColumn);
  reading_ = std::make_unique<Reading>(std::move(options), files_.size());
  if (sort_numerically(files_)) {
    notes().add(
        fmt::format("the numbers in the names may be decimals or counters; the series is taken to "
                    "run from {} and {} to {}",
                    files_[0].string(), files_[1].string(), files_.back().string()));
  }
  put_first_part_first(files_);
}

Trajectory::Trajectory(std::string name, std::shared_ptr<const GivenParticles> given,
                       ReadOptions options)
    : name_(std::move(name)), given_(std::move(given)) {
  if (!options.topology.empty()) options.wanted.emplace_back(kIdColumn);
  reading_ = std::make_unique<Reading>(std::move(options), 1);
}

Trajectory::Trajectory(const Trajectory& other)
    : files_(other.files_),
      name_(other.name_),
      given_(other.given_),
      reading_(std::make_unique<Reading>(*other.reading_)),
      starts_(other.starts_),
      unexplored_(other.unexplored_),
      tried_frames_(other.tried_frames_) {}

Trajectory::Trajectory(Trajectory&& other) noexcept = default;
Trajectory& Trajectory::operator=(Trajectory&& other) noexcept = default;
Trajectory::~Trajectory() = default;

Notes& Trajectory::notes() { return reading_->notes; }

std::vector<std::filesystem::path> Trajectory::files() const {
  std::vector<std::filesystem::path> files = files_;
  if (const std::string& topology = reading_->options().topology; !topology.empty())
    files.emplace_back(topology);
  std::erase(files, kStandardInput);
  return files;
}

bool Trajectory::suits_copies() const {
  const bool has_a_file_for_each = starts_.size() <= files_.size();
  return (has_a_file_for_each || (reader_ && reader_->seeks_directly())) &&
         std::ranges::all_of(files_, opens_again);
}

std::optional<Particles> Trajectory::read(std::size_t frame) {
  // The first frame with particles settles what labels mean, whichever is asked for first.
  while (tried_frames_ < frame && reading_->labels() == LabelKind::kAuto) {
    if (!parse(tried_frames_)) return std::nullopt;
    ++tried_frames_;
  }
  auto particles = parse(frame);
  if (frame == tried_frames_) ++tried_frames_;
  return particles;
}

std::optional<Particles> Trajectory::parse(std::size_t frame) {
  if (files_.empty()) return frame == 0 ? std::optional(given_frame()) : std::nullopt;
  if (frame < starts_.size()) return read_at(starts_[frame], Pass::kParse);
  while (starts_.size() < frame) {
    if (!find_next(Pass::kSkip)) return std::nullopt;
  }
  return find_next(Pass::kParse);
}

Particles Trajectory::given_frame() {
  read_topology();
  Particles frame = particles_of(*given_, name_, *reading_);
  complete(frame, name_);
  return frame;
}

std::size_t Trajectory::count() {
  if (files_.empty()) return 1;
  while (find_next(Pass::kSkip)) {
  }
  return starts_.size();
}

void Trajectory::close() {
  if (reader_ && opens_again(files_[open_file_])) reader_.reset();
}

std::optional<Particles> Trajectory::find_next(Pass pass) {
  for (; unexplored_.file < files_.size(); unexplored_ = {unexplored_.file + 1, {}}) {
    const std::string& name = files_[unexplored_.file].native();
    try {
      auto particles = read_at(unexplored_, pass);
      if (!particles && unexplored_.mark.offset == 0) throw CutShort("{} has no particles", name);
      if (!particles) continue;
      if (starts_.size() == limits::kFrames) {
        throw InputError("{}: there are more than {} frames", name, limits::kFrames);
      }
      starts_.push_back(unexplored_);
      unexplored_.mark = reader_->tell();
      return particles;
    } catch (const CutShort& cut) {
      if (starts_.empty() && unexplored_.file + 1 == files_.size()) throw;
      reading_->notes.add(
          fmt::format("{}, so its last frame is left out as half-written", cut.what()));
    }
  }
  return std::nullopt;
}

std::optional<Particles> Trajectory::read_at(const Place& place, Pass pass) {
  read_topology();
  try {
    if (!reader_ || open_file_ != place.file) {
      reader_.reset();
      reader_ = open_frames(files_[place.file], *reading_);
      open_file_ = place.file;
    }
    reader_->seek(place.mark);
    auto particles = reader_->next(pass);
    if (particles && pass == Pass::kParse) complete(*particles, files_[place.file].native());
    return particles;
  } catch (const std::bad_alloc&) {
    reader_.reset();
    throw InputError("{}: there is not enough memory to read it", files_[place.file].string());
  }
}

void Trajectory::read_topology() {
  const ReadOptions& ours = reading_->options();
  if (reading_->topology || ours.topology.empty()) return;
  ReadOptions options;
  options.labels = ours.labels;
  options.wanted = ours.wanted;
  options.wants_bonds = ours.wants_bonds;
  Trajectory source(std::vector<std::filesystem::path>{ours.topology}, options);
  source.reading_->is_topology = true;
  Particles topology;
  try {
    topology = source.read(0).value();
  } catch (const CutShort& cut) {
    throw InputError("{}", cut.what());  // It is not the trajectory that is half-written.
  }
  sort_by_id(topology);
  for (const std::string& note : source.notes().take()) notes().add(note);
  // Then the frames' own labels go unused, and need no guess.
  if (topology.topology.types_are_elements) reading_->settle_labels(LabelKind::kTypes);
  reading_->topology = std::make_shared<const Particles>(std::move(topology));
}

void Trajectory::complete(Particles& frame, const std::string& file) {
  if (const Particles* topology = reading_->topology.get()) {
    if (frame.spheres.size() != topology->spheres.size()) {
      throw InputError(
          "{} has {} atoms, but its topology {} has {}; it must have the same atoms, so if only "
          "some "
          "were saved, make a topology of those",
          file, frame.spheres.size(), reading_->options().topology, topology->spheres.size());
    }
    sort_by_id(frame);
    apply_topology(*topology, frame);
  }
  normalize(frame, file, *reading_);
  // Only now, so that what a program gives is in the scene's units and order.
  if (given_ && !files_.empty()) spherelab::amend(frame, *given_, file, *reading_);
}

}  // namespace spherelab
