#include "tests/scenes/reading.h"

#include <zlib.h>

#include "scenes/formats/chemfiles_library.h"
#include "support/errors.h"

namespace spherelab::test {

Numbers centers(const Particles& particles) {
  Numbers numbers;
  for (const Sphere& s : particles.spheres) {
    numbers.insert(numbers.end(), {s.center.x, s.center.y, s.center.z});
  }
  return numbers;
}

Numbers geometry(const Particles& particles) {
  Numbers numbers;
  for (const Sphere& s : particles.spheres) {
    numbers.insert(numbers.end(), {s.center.x, s.center.y, s.center.z, s.radius});
  }
  return numbers;
}

Texts each_of(const Labels& labels) {
  Texts texts;
  for (const std::uint32_t index : labels.indices) texts.push_back(labels.names.at(index));
  return texts;
}

ReadOptions with_format(const char* format) {
  ReadOptions options;
  options.format = format;
  return options;
}

ReadOptions with_labels(LabelKind labels) {
  ReadOptions options;
  options.labels = labels;
  return options;
}

ReadOptions with_columns(Texts columns) {
  ReadOptions options;
  options.columns = std::move(columns);
  return options;
}

ReadOptions wanting(Texts wanted) {
  ReadOptions options;
  options.wanted = std::move(wanted);
  options.wants_bonds = true;
  return options;
}

ReadOptions with_column(std::string column) {
  ReadOptions options;
  options.wanted = {std::move(column)};
  return options;
}

void require_chemfiles() {
  try {
    Chemfiles::get();
  } catch (const Unavailable& error) {
    const char* const demand = std::getenv("SPHERELAB_REQUIRE_CHEMFILES");
    if (demand != nullptr && std::string_view(demand) == "1") FAIL() << error.what();
    GTEST_SKIP() << error.what();
  }
}

Values numbers_of(const Particles& particles, std::string_view column) {
  const Property* const property = particles.property(column);
  return property != nullptr ? property->numbers : Values();
}

Texts words_in(const Particles& particles, std::string_view column) {
  const Property* const property = particles.property(column);
  return property != nullptr ? each_of(property->labels) : Texts();
}

std::string gzipped(std::string_view bytes) {
  const Scratch scratch;
  gzFile file = gzopen(scratch.path("packed").c_str(), "wb");
  gzfwrite(bytes.data(), 1, bytes.size(), file);
  gzclose(file);
  return scratch.read("packed");
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

Trajectory ReaderTest::open(std::string_view bytes, const ReadOptions& options) const {
  return {scratch_.write(name_, bytes), options};
}

Particles ReaderTest::load(std::string_view bytes, const ReadOptions& options) {
  Trajectory trajectory = open(bytes, options);
  Particles particles = trajectory.read(0).value();
  notes_ = notes_of(trajectory);
  return particles;
}

testing::AssertionResult ReaderTest::is_refused(std::string_view bytes, std::string_view message,
                                                const ReadOptions& options) const {
  const auto read_all = [&] {
    Trajectory trajectory = open(bytes, options);
    for (std::size_t frame = 0; trajectory.read(frame);) ++frame;
  };
  return refuses(read_all, message);
}

std::string notes_of(Trajectory& trajectory) {
  std::string text;
  for (const std::string& note : trajectory.notes().take()) text += note + '\n';
  return text;
}

}  // namespace spherelab::test
