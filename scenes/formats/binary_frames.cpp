#include "scenes/formats/binary_frames.h"

#include "scenes/particles/type_labels.h"
#include "support/text/numbers.h"

namespace spherelab {

double shortest_decimal(float number) {
  return to_number(fmt::format("{}", number)).value_or(number);
}

std::optional<Particles> BinaryFrames::next(Pass pass) {
  try {
    std::optional<Particles> particles = read_frame(offset_, pass);
    if (particles) ++index_;
    return particles;
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with(name())) throw;
    throw InputError("{}: frame {}: {}", name(), index_, error.what());
  }
}

void BinaryFrames::seek(Bookmark mark) {
  offset_ = mark.offset;
  index_ = mark.lines_before;
}

std::string BinaryFrames::read_up_to(std::uint64_t offset, std::uint64_t count) {
  // File systems refuse to seek much further.
  if (offset > std::uint64_t{1} << 43) return {};
  bytes_.seek(offset);
  std::string bytes;
  for (std::size_t size = 0; size < count && size == bytes.size();) {
    bytes.resize(std::min<std::uint64_t>(count, std::max<std::size_t>(4 * size, 1U << 20)));
    size += bytes_.read(std::span(bytes).subspan(size));
    if (size < bytes.size()) return bytes.erase(size);
  }
  return bytes;
}

std::string BinaryFrames::read(std::uint64_t offset, std::uint64_t count, Pass pass) {
  const std::uint64_t passed = pass == Pass::kSkip && count > 0 ? count - 1 : 0;
  std::string bytes = read_up_to(offset + passed, count - passed);
  if (bytes.size() < count - passed) refuse_cut();
  return bytes;
}

void BinaryFrames::refuse_cut() const {
  throw CutShort("{}: the file ends within frame {}", name(), index_);
}

void BinaryFrames::note_missing_topology(Particles& particles) {
  interpret_labels(particles, LabelHint::kTypes, name(), reading_);
  if (!options().topology.empty()) return;
  reading_.notes.add(name(),
                     "it has no names, elements or bonds; --topology FILE takes them from a gro, "
                     "PDB, PSF or LAMMPS data file");
}

}  // namespace spherelab
