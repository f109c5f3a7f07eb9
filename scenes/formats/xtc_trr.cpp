// GROMACS's trajectories. Each frame has a header of its own, in XDR, and is a whole file by
// itself.

#include "scenes/formats/binary_frames.h"
#include "scenes/formats/chemfiles_decoder.h"
#include "scenes/formats/format.h"

namespace spherelab {
namespace {

constexpr std::string_view kXtcMagic{"\0\0\x07\xcb", 4}, kTrrMagic{"\0\0\x07\xc9", 4};

std::uint64_t xdr_count(std::string_view bytes, std::size_t offset) {
  return number_at<std::uint32_t>(bytes, offset, std::endian::big);
}

double xdr_float(std::string_view bytes, std::size_t offset) {
  return shortest_decimal(number_at<float>(bytes, offset, std::endian::big));
}

class XdrFrames : public BinaryFrames {
 public:
  XdrFrames(ByteStream bytes, Reading& reading, const char* format, std::string_view magic)
      : BinaryFrames(std::move(bytes), reading), format_(format), magic_(magic), decoder_(format) {}

 protected:
  /// Empty at the end of the file.
  std::string read_header(std::uint64_t offset, std::size_t size) {
    std::string header = read_up_to(offset, size);
    if (!magic_.starts_with(header.substr(0, magic_.size()))) refuse_header();
    if (!header.empty() && header.size() < size) refuse_cut();
    return header;
  }

  [[noreturn]] void refuse_header() const {
    throw InputError("its header is not that of {}, so the file is corrupt or of another kind",
                     format_);
  }

  Particles decode(std::string frame, std::size_t step_offset, double time) {
    const auto step = static_cast<std::int64_t>(xdr_count(frame, step_offset));
    // In a long run it passes 2^31, which chemfiles refuses.
    frame.replace(step_offset, 4, 4, '\0');
    Particles particles = decoder_.decode_positions(frame).particles(options());
    particles.moment = {time, "ps", step};
    particles.unit = LengthUnit::kAngstrom;
    note_missing_topology(particles);
    return particles;
  }

 private:
  std::string_view format_, magic_;
  ChemfilesDecoder decoder_;
};

class XtcReader final : public XdrFrames {
 public:
  XtcReader(ByteStream bytes, Reading& reading)
      : XdrFrames(std::move(bytes), reading, "XTC", kXtcMagic) {}

 private:
  std::optional<Particles> read_frame(std::uint64_t& offset, Pass pass) override {
    constexpr std::size_t kAtoms = 4, kStep = 8, kTime = 12, kAtomsAgain = 52, kHeader = 56;
    constexpr std::size_t kPackedSize = 88, kPackedHeader = 92, kMostUnpackedAtoms = 9;
    std::string frame = read_header(offset, kHeader);
    if (frame.empty()) return std::nullopt;
    const std::uint64_t atoms = xdr_count(frame, kAtoms);
    if (atoms != xdr_count(frame, kAtomsAgain)) refuse_header();
    std::uint64_t rest = 12 * atoms;
    if (atoms > kMostUnpackedAtoms) {
      frame += read(offset + kHeader, kPackedHeader - kHeader);
      rest = (xdr_count(frame, kPackedSize) + 3) / 4 * 4;
      // An atom takes from 2 to 102 bits.
      if (rest < atoms / 4 || rest > 13 * atoms + 4) refuse_header();
    }
    const std::uint64_t start = offset + frame.size();
    frame += read(start, rest, pass);
    offset = start + rest;
    const double time = xdr_float(frame, kTime);
    return pass == Pass::kSkip ? Particles() : decode(std::move(frame), kStep, time);
  }
};

class TrrReader final : public XdrFrames {
 public:
  TrrReader(ByteStream bytes, Reading& reading)
      : XdrFrames(std::move(bytes), reading, "TRR", kTrrMagic) {}

 private:
  // The header gives the sizes of ten blocks. The time and lambda follow it, as reals.
  static constexpr std::size_t kSizes = 24, kPositions = 52, kAtoms = 64, kStep = 68;
  static constexpr std::size_t kHeader = 76;

  std::optional<Particles> read_frame(std::uint64_t& offset, Pass pass) override {
    for (;;) {
      std::string frame = read_header(offset, kHeader);
      if (frame.empty()) return std::nullopt;
      const std::uint64_t real = size_of_real(frame);
      std::uint64_t rest = 2 * real;
      for (std::size_t at = kSizes; at < kAtoms; at += 4) rest += xdr_count(frame, at);
      const bool has_positions = xdr_count(frame, kPositions) > 0;
      frame += read(offset + kHeader, rest, has_positions ? pass : Pass::kSkip);
      offset += kHeader + rest;
      if (!has_positions) {
        reading().notes.add(name(), "left out the frames that have only velocities or forces");
        continue;
      }
      if (pass == Pass::kSkip) return Particles();
      const double time = real == sizeof(float)
                              ? xdr_float(frame, kHeader)
                              : number_at<double>(frame, kHeader, std::endian::big);
      return decode(std::move(frame), kStep, time);
    }
  }

  /// Only the blocks' sizes tell it. They must all agree.
  std::uint64_t size_of_real(std::string_view header) const {
    for (const std::uint64_t real : {sizeof(float), sizeof(double)}) {
      const auto fits = [&](std::size_t at) {
        const std::uint64_t reals = at < kPositions ? 9 : 3 * xdr_count(header, kAtoms);
        return xdr_count(header, at) == 0 || xdr_count(header, at) == reals * real;
      };
      bool do_all_fit = true;
      for (std::size_t at = kSizes; at < kAtoms; at += 4) do_all_fit = do_all_fit && fits(at);
      if (do_all_fit) return real;
    }
    refuse_header();
  }
};

}  // namespace

Format xtc_format() {
  return {.name = "xtc",
          .extensions = {".xtc"},
          .has_fixed_columns = true,
          .magics = {kXtcMagic},
          .open_binary = open_with<XtcReader>,
          .holds = Holds::kPositions};
}

Format trr_format() {
  return {.name = "trr",
          .extensions = {".trr"},
          .has_fixed_columns = true,
          .magics = {kTrrMagic},
          .open_binary = open_with<TrrReader>,
          .holds = Holds::kPositions};
}

}  // namespace spherelab
