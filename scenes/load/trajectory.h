#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scenes/model/read_options.h"
#include "scenes/particles/particles.h"
#include "support/files/line_reader.h"
#include "support/notes.h"

namespace spherelab {

class FrameReader;
struct GivenParticles;
class Reading;
enum class Pass;

/// The frames of a data file, or of a series of them. It holds no frame, only where each begins.
/// Failures are InputErrors; a file is first opened when a frame is asked of it.
class Trajectory {
 public:
  /// A file; or, where no file has that name, a series with `*`, `%d` or `%0Nd` in its file names.
  Trajectory(const std::string& name, ReadOptions options);

  /// They are put into numeric order. One may be the topology of the rest, as in a.gro and a.xtc.
  Trajectory(std::vector<std::filesystem::path> files, ReadOptions options);

  /// One frame, which has no file. `name` is for notes.
  Trajectory(std::string name, std::shared_ptr<const GivenParticles> given, ReadOptions options);

  /// A copy knows where the frames begin, and opens the files for itself.
  Trajectory(const Trajectory& other);
  Trajectory(Trajectory&& other) noexcept;
  Trajectory& operator=(Trajectory&& other) noexcept;
  ~Trajectory();

  /// Whether copies that share the frames out between them would each have less to do.
  bool suits_copies() const;

  /// From now on, `given` takes the place of what each frame says. It may be null for a file.
  void amend(std::shared_ptr<const GivenParticles> given) { given_ = std::move(given); }

  /// Nothing past the last. Any order works, and ascending is fastest; a pipe allows no other.
  std::optional<Particles> read(std::size_t frame);

  /// Of whole frames; at least 1. This passes through all the files once.
  std::size_t count();

  /// Gives up the open file and its buffer until they are next needed, unless it is a pipe.
  void close();

  Notes& notes();

  bool is_series() const { return files_.size() > 1; }

  /// All that it reads: the series in its order, and then any topology.
  std::vector<std::filesystem::path> files() const;

 private:
  struct Place {
    std::size_t file = 0;
    Bookmark mark;
  };

  std::optional<Particles> parse(std::size_t frame);
  /// Reads the frame after those in `starts_`, and adds it to them.
  std::optional<Particles> find_next(Pass pass);
  std::optional<Particles> read_at(const Place& place, Pass pass);
  Particles given_frame();
  /// Unless there is none, or it has been read.
  void read_topology();
  void complete(Particles& frame, const std::string& file);

  std::vector<std::filesystem::path> files_;
  std::string name_;  ///< If it has no files.
  std::shared_ptr<const GivenParticles> given_;
  std::unique_ptr<Reading> reading_;  ///< The reader refers to it, so it must not move.
  std::unique_ptr<FrameReader> reader_;
  std::size_t open_file_ = 0;
  std::vector<Place> starts_;
  Place unexplored_;
  std::size_t tried_frames_ = 0;  ///< For labels.
};

}  // namespace spherelab
