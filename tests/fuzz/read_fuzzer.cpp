// Any bytes must give sound frames or an InputError. The end of the program's name is the format.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "scenes/load/trajectory.h"
#include "scenes/particles/elements.h"
#include "support/input_error.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

/// The size picks the options, so that any real file can be a starting point.
ReadOptions options_for(std::size_t size) {
  const std::string_view program = program_invocation_short_name;
  const std::string_view format = program.substr(program.rfind("fuzz-") + 5);
  ReadOptions options;
  if (format != "any") options.format = format;
  constexpr std::array<const char*, 5> kAsked{"name", "bfactor", "vx", "type", "x"};
  if (size % 13 < kAsked.size()) options.wanted = {kAsked[size % 13], "resid"};
  options.wants_bonds = size % 3 == 0;
  if (size % 7 == 0) options.labels = size % 2 == 0 ? LabelKind::kElements : LabelKind::kTypes;
  if (size % 11 == 0) options.columns = {"type", "x", "y", "z"};
  if (size % 17 == 0) options.unit = LengthUnit::kBohr;
  if (size % 19 == 0)
    options.decimal_mark = size % 2 == 0 ? DecimalMark::kPoint : DecimalMark::kComma;
  return options;
}

void check_labels(const Labels& labels) {
  for (const std::uint32_t index : labels.indices) {
    require(index < labels.names.size(), "a label has no name");
  }
  for (const std::string& name : labels.names)
    require(as_utf8(name) == name, "a label is not UTF-8");
}

void check_frame(const Particles& frame) {
  for (const std::size_t size : {frame.topology.types.indices.size(),
                                 frame.topology.is_water.size(), frame.surfaces.size()}) {
    require(size == 0 || size == frame.spheres.size(), "a list is of the wrong length");
  }
  for (const Sphere& sphere : frame.spheres) {
    require(std::isfinite(length(widen(sphere.center)) + sphere.radius), "a sphere is not finite");
    require(frame.has_radii == (sphere.radius != 0), "has_radii is wrong");
  }
  for (const Surface& surface : frame.surfaces) {
    require(frame.materials.empty() || surface.material < frame.materials.size(),
            "a material is missing");
  }
  check_labels(frame.topology.types);
  for (const Property& property : frame.properties) {
    require(property.numbers.size() + property.labels.indices.size() == frame.spheres.size(),
            "a column is of the wrong length");
    check_labels(property.labels);
  }
  for (const Bond& bond : frame.topology.bonds) {
    require(std::max(bond[0], bond[1]) < frame.spheres.size() && bond[0] != bond[1],
            "a bond has no two atoms");
  }
  for (const std::string& name : frame.topology.types.names) {
    require(!frame.topology.types_are_elements || name.empty() || element_symbol(name) == name,
            "a type is no element");
  }
}

bool have_same_spheres(const Particles& a, const Particles& b) {
  const auto same = [](const Sphere& s, const Sphere& t) {
    return widen(s.center) == widen(t.center) && s.radius == t.radius;
  };
  return std::equal(a.spheres.begin(), a.spheres.end(), b.spheres.begin(), b.spheres.end(), same);
}

/// Reads forwards; and then, having only skipped through the file, backwards.
void read_both_ways(const std::string& path, const ReadOptions& options) {
  constexpr std::size_t kMostFrames = 100;
  std::vector<Particles> frames;
  try {
    Trajectory forwards(path, options);
    while (auto frame = forwards.read(frames.size())) {
      check_frame(*frame);
      frames.push_back(std::move(*frame));
      if (frames.size() == kMostFrames) return;
    }
  } catch (const InputError&) {
    return;
  }
  Trajectory backwards(path, options);
  require(backwards.count() == frames.size(), "skipping and parsing find different frames");
  for (std::size_t i = frames.size(); i-- > 0;) {
    require(have_same_spheres(backwards.read(i).value(), frames[i]),
            "the order of reading matters");
  }
}

}  // namespace
}  // namespace spherelab

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const int file = memfd_create("input", MFD_CLOEXEC);
  spherelab::require(write(file, data, size) == static_cast<ssize_t>(size),
                     "cannot store the input");
  spherelab::read_both_ways(fmt::format("/proc/self/fd/{}", file), spherelab::options_for(size));
  close(file);
  return 0;
}
