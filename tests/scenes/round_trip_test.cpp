#include <bit>
#include <charconv>
#include <random>

#include "support/parallel.h"
#include "support/text/numbers.h"
#include "support/text/plain_number.h"
#include "tests/scenes/reading.h"
#include "tests/scenes/writing.h"

// Properties that hold for every format, on seeded files.

namespace spherelab::test {
namespace {

/// Does to a text what editors, shells and other systems do, each with some chance.
class Mangler {
 public:
  Mangler(FileFormat format, std::uint64_t seed) : format_(format), random_(seed) {}

  std::string mangle(std::string bytes) {
    if (format_ != FileFormat::kNpy) bytes = encode(rewrite_lines(bytes));
    if (!one_in(3)) return bytes;
    const std::size_t cut = random_() % bytes.size();
    return gzipped(bytes.substr(0, cut)) + gzipped(bytes.substr(cut));
  }

 private:
  bool one_in(std::uint64_t count) { return random_() % count == 0; }

  std::string rewrite_lines(std::string_view text) {
    const char* const ending = std::array{"\n", "\r\n", "\r", "\r\r\n"}[random_() % 4];
    std::string result;
    for (bool follows_atom = false; !text.empty();) {
      const std::string_view line = take_line(text);
      if (follows_atom && one_in(20)) result.append(one_in(2) ? "  " : "# a remark").append(ending);
      result.append(respace(line)).append(one_in(10) ? "  " : "").append(ending);
      follows_atom = line.find('.') != std::string_view::npos;
    }
    if (one_in(2)) result.erase(result.find_last_not_of("\r\n") + 1);
    return result;
  }

  std::string respace(std::string_view line) {
    const bool has_fixed_columns = format_ == FileFormat::kGro || format_ == FileFormat::kPdb;
    if (has_fixed_columns || !one_in(4)) return std::string(line);
    std::string result = " ";
    for (const char c : line) {
      result += c;
      if (c == ' ' || c == ',') result += one_in(2) ? "\t" : "   ";
    }
    return result;
  }

  std::string encode(const std::string& text) {
    const std::string mark = one_in(2) ? "\xef\xbb\xbf" : "";
    if (!one_in(3)) return mark + text;
    return utf16((mark.empty() ? u"" : u"\ufeff") + std::u16string(text.begin(), text.end()),
                 one_in(2));
  }

  FileFormat format_;
  std::mt19937_64 random_;
};

testing::AssertionResult is_frame_of(const MadeUpFile& file, std::size_t frame,
                                     const std::optional<Particles>& read) {
  if (!read || read->spheres.size() != file.atoms) {
    return testing::AssertionFailure() << "frame " << frame << " is missing or has another size";
  }
  const Texts types = each_of(read->topology.types);
  for (std::size_t i = 0; i < file.atoms; ++i) {
    const MadeUpAtom atom = made_up_atom(file.seed, frame, i);
    const bool is_in_place = widen(read->spheres[i].center) == widen(narrow(atom.position));
    if (!is_in_place || (file.format != FileFormat::kNpy && types.at(i) != atom.element)) {
      return testing::AssertionFailure() << "atom " << i << " of frame " << frame << " differs";
    }
  }
  return testing::AssertionSuccess();
}

class EveryFormat : public testing::TestWithParam<FileFormat> {
 protected:
  static MadeUpFile file_of(std::size_t atoms, std::size_t frames, std::uint64_t seed = 0) {
    return {GetParam(), atoms, GetParam() == FileFormat::kCsv ? 1 : frames, seed};
  }
  Trajectory open(std::string_view name, std::string_view bytes) const {
    return {scratch_.write(name, bytes), {}};
  }

 private:
  Scratch scratch_;
};

TEST_P(EveryFormat, ReadsTheSameHoweverItWasSavedOrNamed) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    std::mt19937_64 random(seed);
    const std::size_t atoms = 1 + random() % (seed % 15 == 0 ? 6000 : 30);
    const MadeUpFile file = file_of(atoms, 1 + random() % 4, seed);
    Trajectory frames = open(seed % 2 == 0 ? file.name() : "nameless",
                             Mangler(file.format, seed).mangle(file.bytes()));
    for (int visit = 0; visit < 6; ++visit) {
      const std::size_t frame = random() % file.frames;
      ASSERT_TRUE(is_frame_of(file, frame, frames.read(frame)));
    }
    ASSERT_EQ(frames.count(), file.frames);
  }
}

/// Those that a simulation writes frame by frame.
class StreamedFormat : public EveryFormat {};

TEST_P(StreamedFormat, AFileCutAnywhereInItsLastFrameKeepsTheOthers) {
  const MadeUpFile file = file_of(3, 3);
  const std::string bytes = file.bytes();
  for (std::size_t size = file_of(3, 2).bytes().size(); size < bytes.size(); ++size) {
    SCOPED_TRACE(fmt::format("{} bytes", size));
    Trajectory counted = open(file.name(), bytes.substr(0, size));
    const std::size_t count = counted.count();
    Trajectory frames = open(file.name(), bytes.substr(0, size));
    ASSERT_TRUE(is_frame_of(file, 1, frames.read(1)));
    const auto last = frames.read(2);
    ASSERT_EQ(count, last ? 3 : 2);
    if (last && !is_frame_of(file, 2, last)) {
      ASSERT_TRUE(contains(notes_of(frames), "may lack"));
    }
  }
}

TEST_P(EveryFormat, ThreadsChangeNeitherResultsNorErrors) {
  const MadeUpFile file = file_of(40000, 1);
  std::string broken = file.bytes();
  const std::size_t first = broken.find('.', broken.size() / 2);
  broken[first] = broken[broken.find('.', broken.size() * 3 / 4)] = '!';
  const std::string line =
      fmt::format(":{}: ", 1 + std::count(broken.data(), &broken[first], '\n'));
  for (const std::size_t threads : {1U, 2U, 16U}) {
    const ThreadLimit limit(threads);
    EXPECT_TRUE(is_frame_of(file, 0, open(file.name(), file.bytes()).read(0)));
    if (file.format == FileFormat::kNpy) continue;
    EXPECT_TRUE(refuses([&] { open(file.name(), broken).read(0); }, line));
  }
}

std::string name_of_format(const testing::TestParamInfo<FileFormat>& test) {
  return std::string(kFormatNames.of(test.param));
}

INSTANTIATE_TEST_SUITE_P(Readers, EveryFormat,
                         testing::Values(FileFormat::kXyz, FileFormat::kLammps, FileFormat::kGro,
                                         FileFormat::kPdb, FileFormat::kMmcif, FileFormat::kCsv,
                                         FileFormat::kNpy),
                         name_of_format);
INSTANTIATE_TEST_SUITE_P(Readers, StreamedFormat,
                         testing::Values(FileFormat::kXyz, FileFormat::kLammps, FileFormat::kGro,
                                         FileFormat::kPdb, FileFormat::kNpy),
                         name_of_format);

TEST(PlainNumber, IsWhatTheStandardLibraryReads) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    std::mt19937_64 random(seed);
    for (int i = 0; i < 50000; ++i) {
      std::string text(1 + random() % 18, '0');
      for (char& c : text) {
        c = static_cast<char>(random() % 50 == 0 ? random() : '0' + random() % 10);
      }
      text[random() % text.size()] = '.';
      if (random() % 2 == 0) text[0] = '-';
      double ours = 0, theirs = 0;
      const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), theirs);
      const bool is_number = error == std::errc() && stop == text.data() + text.size();
      ASSERT_EQ(read_plain_number(text, ours), is_number) << text;
      ASSERT_TRUE(!is_number ||
                  std::bit_cast<std::uint64_t>(ours) == std::bit_cast<std::uint64_t>(theirs))
          << text;
    }
  }
}

}  // namespace
}  // namespace spherelab::test
