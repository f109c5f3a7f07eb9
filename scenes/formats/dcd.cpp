// The trajectories of CHARMM, NAMD, OpenMM and LAMMPS: Fortran records, each between two marks of
// its size.

#include "scenes/formats/binary_frames.h"
#include "scenes/formats/chemfiles_decoder.h"
#include "scenes/formats/format.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// Marks have 4 or 8 bytes, in either order. The first record has 84 bytes.
constexpr std::array<std::string_view, 4> kDcdMagics{{{"T\0\0\0CORD", 8},
                                                      {"\0\0\0TCORD", 8},
                                                      {"T\0\0\0\0\0\0\0CORD", 12},
                                                      {"\0\0\0\0\0\0\0TCORD", 12}}};

class DcdReader final : public BinaryFrames {
 public:
  using BinaryFrames::BinaryFrames;

 private:
  /// Places among the twenty numbers of the first record.
  enum Control : std::size_t {
    kFirstStep = 1,
    kInterval = 2,
    kFixedAtoms = 8,
    kTimeStep = 9,
    kHasCell = 10,
    kHasFourthAxis = 11,
    kCharmmVersion = 19
  };

  /// The header's own count of frames is often stale, so the end of the file is what counts.
  std::optional<Particles> read_frame(std::uint64_t& offset, Pass pass) override {
    if (atoms_ == 0) read_header();
    // Fixed atoms are only in the first frame.
    const std::uint64_t first_size = frame_size(atoms_);
    const bool needs_first = index() > 0 && control(kFixedAtoms) > 0 && pass == Pass::kParse;
    if (needs_first && first_frame_.empty()) first_frame_ = read(header_.size(), first_size);

    const std::uint64_t size =
        index() == 0 ? first_size : frame_size(atoms_ - control(kFixedAtoms));
    const std::uint64_t start = std::max<std::uint64_t>(offset, header_.size());
    std::string frame = read_up_to(start, 1);
    if (frame.empty()) return std::nullopt;
    frame += read(start + 1, size - 1, pass);
    offset = start + size;
    if (pass == Pass::kSkip) return Particles();
    if (index() == 0 && control(kFixedAtoms) > 0) first_frame_ = frame;

    const std::string file = header_ + (needs_first ? first_frame_ : "") + frame;
    Particles particles = decoder_.decode_positions(file, needs_first ? 1 : 0).particles(options());
    particles.moment = moment();
    if (has_usual_units()) particles.unit = LengthUnit::kAngstrom;
    note_missing_topology(particles);
    return particles;
  }

  void read_header() {
    header_ = read(0, 12);
    const auto begins_it = [&](std::string_view magic) { return header_.starts_with(magic); };
    const auto* const magic = std::ranges::find_if(kDcdMagics, begins_it);
    if (magic == kDcdMagics.end()) throw InputError("{} does not begin as a DCD file does", name());
    order_ = header_[0] == '\0' ? std::endian::big : std::endian::little;
    mark_ = magic->size() - 4;
    header_ += read(header_.size(), 84 + 2 * mark_ - header_.size());
    read_title();
    const std::uint64_t atoms = number_at<std::uint32_t>(read_record(), 0, order_);
    if (atoms == 0 || control(kFixedAtoms) > atoms) refuse_header();
    if (control(kFixedAtoms) > 0) read_record();
    atoms_ = atoms;
  }

  /// A count of lines, and 80 bytes for each. Old releases of MDAnalysis marked three lines as two,
  /// so the marks are made anew.
  void read_title() {
    constexpr std::uint64_t kLine = 80, kMostLines = 1U << 16;
    const std::string start = read(header_.size(), mark_ + 4);
    const std::uint64_t lines = number_at<std::uint32_t>(start, mark_, order_);
    const std::uint64_t marked = size_in(start);
    const std::uint64_t size = marked % kLine == 4 ? 4 + kLine * lines : marked;
    if (size < 4 || size > kLine * kMostLines) refuse_header();
    const std::string rest = read(header_.size() + start.size(), size - 4 + mark_);
    if (!rest.ends_with(start.substr(0, mark_))) refuse_header();
    title_ = rest.substr(0, size - 4);
    std::string mark(mark_, '\0');
    for (std::size_t i = 0; i < 4; ++i) mark[i] = static_cast<char>(size >> (8 * i));
    if (order_ == std::endian::big) std::ranges::reverse(mark);
    header_ += mark + start.substr(mark_) + title_ + mark;
  }

  std::uint64_t size_in(std::string_view mark) const {
    return mark_ == 4 ? number_at<std::uint32_t>(mark, 0, order_)
                      : number_at<std::uint64_t>(mark, 0, order_);
  }

  /// Adds it to the header.
  std::string read_record() {
    const std::string mark = read(header_.size(), mark_);
    const std::uint64_t size = size_in(mark);
    if (size > INT32_MAX) refuse_header();
    const std::string record = read(header_.size() + mark_, size + mark_);
    if (!record.ends_with(mark)) refuse_header();
    header_ += mark + record;
    return record.substr(0, size);
  }

  [[noreturn]] void refuse_header() const { throw InputError("{}: the header is corrupt", name()); }

  std::size_t place_of(Control which) const { return mark_ + 4 + 4 * which; }
  std::uint64_t control(Control which) const {
    return number_at<std::uint32_t>(header_, place_of(which), order_);
  }

  /// X-PLOR's has no cell, and a time step of 8 bytes.
  bool is_charmm() const { return control(kCharmmVersion) != 0; }

  std::uint64_t frame_size(std::uint64_t atoms) const {
    const std::uint64_t axes = is_charmm() && control(kHasFourthAxis) == 1 ? 4 : 3;
    const bool has_cell = is_charmm() && control(kHasCell) != 0;
    return axes * (2 * mark_ + atoms * sizeof(float)) +
           (has_cell ? 2 * mark_ + 6 * sizeof(double) : 0);
  }

  /// These two write in whatever units their run has.
  bool has_usual_units() const {
    return title_.find("LAMMPS") == std::string::npos && title_.find("HOOMD") == std::string::npos;
  }

  Moment moment() const {
    constexpr double kPicosecondsInAkmaUnit = 0.04888821;
    const std::uint64_t step = control(kFirstStep) + index() * control(kInterval);
    Moment moment{{}, {}, static_cast<std::int64_t>(step)};
    double length = is_charmm() ? number_at<float>(header_, place_of(kTimeStep), order_)
                                : number_at<double>(header_, place_of(kTimeStep), order_);
    // Converters write 1 where they know none.
    if (!(length > 0) || (length == 1 && has_usual_units())) return moment;
    if (has_usual_units()) {
      length *= kPicosecondsInAkmaUnit;
      moment.time_unit = "ps";
    }
    // The step was a round number before it became a float in another unit.
    moment.time = to_number(fmt::format("{:.6g}", length)).value_or(0) * static_cast<double>(step);
    return moment;
  }

  ChemfilesDecoder decoder_{"DCD"};
  std::string header_, title_, first_frame_;
  std::endian order_ = std::endian::little;
  std::size_t mark_ = 4;
  std::uint64_t atoms_ = 0;
};

}  // namespace

Format dcd_format() {
  return {.name = "dcd",
          .extensions = {".dcd"},
          .has_fixed_columns = true,
          .has_any_unit = true,
          .magics = {kDcdMagics.begin(), kDcdMagics.end()},
          .open_binary = open_with<DcdReader>,
          .holds = Holds::kPositions};
}

}  // namespace spherelab
