// AMBER's trajectories and restart files. After the header, a trajectory has a record for each
// frame.

#include <map>

#include "scenes/formats/binary_frames.h"
#include "scenes/formats/chemfiles_decoder.h"
#include "scenes/formats/format.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/normalize.h"
#include "support/limits.h"

namespace spherelab {
namespace {

constexpr std::string_view kNetcdfMagic = "CDF\x02";
constexpr std::uint32_t kNetcdfFloat = 5, kNetcdfDouble = 6;

/// Values in the file's own bytes.
struct NetcdfValues {
  std::uint32_t type = 0;
  std::string bytes;

  std::optional<double> real(std::size_t i = 0) const {
    if (type == kNetcdfFloat)
      return shortest_decimal(number_at<float>(bytes, 4 * i, std::endian::big));
    if (type == kNetcdfDouble) return number_at<double>(bytes, 8 * i, std::endian::big);
    return std::nullopt;
  }
  std::string text() const { return bytes.substr(0, bytes.find('\0')); }
};

struct NetcdfVariable {
  std::map<std::string, NetcdfValues> attributes;
  std::uint32_t type = 0;
  std::uint64_t offset = 0;  ///< In the first record, if it has one in each.
};

class NetcdfReader final : public BinaryFrames {
 public:
  using BinaryFrames::BinaryFrames;

 private:
  std::optional<Particles> read_frame(std::uint64_t& offset, Pass pass) override {
    if (!decoder_) read_header();
    if (index() >= frames_) return std::nullopt;
    const std::string record = read(header_.size() + index() * record_size_, record_size_, pass);
    ++offset;
    if (pass == Pass::kSkip) return Particles();

    const std::string file = header_ + record;
    Particles particles = decoder_->decode_positions(file).particles(options());
    particles.unit = length_unit_called(unit_of("coordinates")).value_or(LengthUnit::kAuto);
    // chemfiles reads neither of these.
    particles.moment.time = real_in(file, "time", 0);
    if (particles.moment.time) particles.moment.time_unit = time_unit();
    const auto origin = [&](std::size_t i) { return real_in(file, "cell_origin", i).value_or(0); };
    if (particles.cell)
      particles.cell = checked_cell({origin(0), origin(1), origin(2)}, particles.cell->edges);
    note_missing_topology(particles);
    return particles;
  }

  std::optional<double> real_in(const std::string& file, const char* name, std::size_t i) {
    NetcdfVariable& variable = variables_[name];
    const NetcdfValues values{variable.type,
                              file.substr(std::min(variable.offset, file.size()), 24)};
    const std::optional<double> real = values.real(i);
    if (!real) return std::nullopt;
    return *real * variable.attributes["scale_factor"].real().value_or(1);
  }

  std::string unit_of(const char* name) { return variables_[name].attributes["units"].text(); }

  std::string time_unit() {
    const std::string unit = lower_case(unit_of("time"));
    for (const std::string_view prefix : {"femto", "pico", "nano"}) {
      if (unit.starts_with(prefix)) return {prefix[0], 's'};
    }
    return unit == "ps" || unit == "fs" ? unit : "";
  }

  /// Leaves in `header_` all that comes before the first record, and makes it tell of one record.
  void read_header() {
    header_.clear();
    if (take(4) != kNetcdfMagic) {
      throw InputError(
          "{} is not NetCDF with 64-bit offsets, as AMBER's is; convert it with `nccopy -k nc6`",
          name());
    }
    frames_ = take_count();
    header_.replace(4, 4, "\0\0\0\1", 4);
    std::vector<std::uint32_t> lengths(take_list_size());
    for (std::uint32_t& length : lengths) {
      take(take_count());
      length = take_count();
    }
    const std::string convention = take_attributes()["Conventions"].text();
    const bool is_restart = convention == "AMBERRESTART";
    const std::uint64_t end = take_variables(lengths);
    if (!convention.starts_with("AMBER") || variables_["coordinates"].type == 0)
      throw InputError("{} is a NetCDF file, but has no coordinates in AMBER's convention", name());
    if (length_unit_called(unit_of("coordinates")) == LengthUnit::kNanometre)
      throw InputError("{} has lengths in nm, where AMBER's convention has angstroms", name());
    if (end < header_.size() || (record_size_ == 0 && !is_restart)) refuse_header();
    header_ += read(header_.size(), end - header_.size());
    if (is_restart) frames_ = 1;
    decoder_.emplace(is_restart ? "Amber Restart" : "Amber NetCDF");
  }

  /// Returns where the records begin, or else where the file ends.
  std::uint64_t take_variables(const std::vector<std::uint32_t>& lengths) {
    std::uint64_t first_record = UINT64_MAX, end = 0;
    record_size_ = 0;
    for (std::size_t left = take_list_size(); left > 0; --left) {
      NetcdfVariable& variable = variables_[take(take_count())];
      bool is_in_records = false;
      for (std::size_t rank = take_count(); rank > 0; --rank) {
        const std::size_t dimension = take_count();
        if (dimension >= lengths.size()) refuse_header();
        is_in_records = is_in_records || lengths[dimension] == 0;
      }
      variable.attributes = take_attributes();
      variable.type = take_count();
      const std::uint64_t size = take_count();
      variable.offset = number_at<std::uint64_t>(take(8), 0, std::endian::big);
      end = std::max(end, variable.offset + size);
      if (!is_in_records) continue;
      first_record = std::min(first_record, variable.offset);
      record_size_ += size;
    }
    return std::min(first_record, end);
  }

  std::map<std::string, NetcdfValues> take_attributes() {
    constexpr std::array<std::uint64_t, 7> kSizes{0, 1, 1, 2, 4, 4, 8};
    std::map<std::string, NetcdfValues> attributes;
    for (std::size_t left = take_list_size(); left > 0; --left) {
      NetcdfValues& values = attributes[take(take_count())];
      values.type = take_count();
      if (values.type >= kSizes.size()) refuse_header();
      values.bytes = take(take_count() * kSizes[values.type]);
    }
    return attributes;
  }

  /// The next bytes of the header, which pads them to a multiple of 4.
  std::string take(std::uint64_t count) {
    if (header_.size() + count > limits::kLineBytes) refuse_header();
    const std::string bytes = read(header_.size(), (count + 3) / 4 * 4);
    header_ += bytes;
    return bytes.substr(0, count);
  }

  std::uint32_t take_count() { return number_at<std::uint32_t>(take(4), 0, std::endian::big); }

  std::size_t take_list_size() {
    take_count();  // What kind of list it is, which its place tells too.
    const std::size_t size = take_count();
    if (size > limits::kColumns) refuse_header();
    return size;
  }

  [[noreturn]] void refuse_header() const { throw InputError("{}: the header is corrupt", name()); }

  std::optional<ChemfilesDecoder> decoder_;
  std::string header_;
  std::map<std::string, NetcdfVariable> variables_;
  std::uint64_t frames_ = 0, record_size_ = 0;
};

}  // namespace

Format netcdf_format() {
  return {.name = "netcdf",
          .extensions = {".nc", ".ncdf", ".netcdf", ".ncrst"},
          .has_fixed_columns = true,
          .magics = {{"CDF\x01", 4}, kNetcdfMagic, {"CDF\x05", 4}},
          .open_binary = open_with<NetcdfReader>,
          .holds = Holds::kPositions};
}

}  // namespace spherelab
