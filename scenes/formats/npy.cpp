// A NumPy array of N rows, or of F frames of them.

#include "scenes/formats/format.h"
#include "scenes/formats/header_columns.h"
#include "scenes/formats/npy_header.h"
#include "scenes/formats/npy_plain_rows.h"
#include "scenes/formats/row.h"
#include "scenes/particles/type_labels.h"

namespace spherelab {
namespace {

constexpr std::size_t kNpyBlockBytes = 1U << 18;

/// A Row, as row.h describes it.
struct NpyRow {
  const NpyHeader& header;
  const Columns& columns;
  const char* first_cell;
  std::size_t stride;  ///< In bytes, from cell to cell.

  bool is_given(Column column) const { return columns.has(column); }
  static bool is_number(Column /*column*/) { return true; }
  static bool is_missing(Column /*column*/) { return false; }
  double number(Column column) const {
    return header.number_at(first_cell + columns.index(column) * stride);
  }
  static std::string_view spelling(Column /*column*/) { return {}; }
  std::string text(Column column) const { return fmt::format("{}", number(column)); }
};

class NpyReader final : public FrameReader {
 public:
  NpyReader(ByteStream bytes, Reading& reading)
      : bytes_(std::move(bytes)), reading_(reading), header_(read_npy_header(bytes_)) {
    blame(name(), [&] {
      columns_ = columns_of_option(column_names(), header_.columns);
      columns_.ask_for(reading.options().wanted);
    });
    note_unused(columns_, name(), reading_);
  }

  std::optional<Particles> next(Pass pass) override {
    if (frame_ >= header_.frames) return std::nullopt;
    if (header_.is_fortran_order && data_.empty()) load_whole_array();
    Particles particles;
    if (pass == Pass::kParse) {
      particles = read_frame();
    } else if (!header_.is_fortran_order && header_.rows > 0) {
      load_rows(header_.rows - 1, 1);  // The frame is whole if its last row is there.
    }
    ++frame_;
    return particles;
  }

  Bookmark tell() const override { return {frame_}; }
  void seek(Bookmark mark) override { frame_ = mark.offset; }
  bool seeks_directly() const override {
    return !header_.is_fortran_order && bytes_.seeks_directly();
  }

 private:
  std::vector<std::string> column_names() {
    if (!reading_.options().columns.empty()) return reading_.options().columns;
    if (header_.columns == 3) return {"x", "y", "z"};
    if (header_.columns > 4) {
      throw InputError(
          "the array has {} rows of {} columns; name the columns with --columns, or transpose it",
          header_.rows, header_.columns);
    }
    reading_.notes.add(name(),
                       "took the fourth column as the radius; --columns names it otherwise");
    return {"x", "y", "z", "radius"};
  }

  Particles read_frame() {
    FrameBuilder frame;
    frame.expect(header_.rows);
    const std::size_t block = std::max<std::size_t>(1, kNpyBlockBytes / row_bytes());
    for (std::size_t first = 0; first < header_.rows; first += block) {
      FrameBuilder rows = read_block(first, std::min(block, header_.rows - first));
      blame(name(), [&] { frame.append(std::move(rows)); });
    }
    Particles particles = std::move(frame).take();
    describe_columns(columns_, particles);
    interpret_labels(particles,
                     names_elements(columns_) ? LabelHint::kAtomicNumbers : LabelHint::kTypes,
                     name(), reading_);
    return particles;
  }

  FrameBuilder read_block(std::size_t first, std::size_t count) {
    if (!header_.is_fortran_order) {
      load_rows(first, count);
      if (auto plain = read_plain_rows(data_, header_, columns_)) return std::move(*plain);
    }
    FrameBuilder frame;
    for (std::size_t i = 0; i < count; ++i) {
      try {
        const NpyRow row = header_.is_fortran_order ? fortran_row(first + i) : loaded_row(i);
        add_particle(row, position_in(row, columns_), columns_, frame);
      } catch (const InputError& error) {
        throw InputError("{}: row {} of frame {}: {}", name(), first + i, frame_, error.what());
      }
    }
    return frame;
  }

  NpyRow loaded_row(std::size_t index) const {
    return {header_, columns_, &data_[index * row_bytes()], header_.item_size};
  }

  NpyRow fortran_row(std::size_t index) const {
    return {header_, columns_, &data_[(frame_ + index * header_.frames) * header_.item_size],
            data_.size() / header_.columns};
  }

  void load_rows(std::size_t first, std::size_t count) {
    bytes_.seek(header_.data_offset + (frame_ * header_.rows + first) * row_bytes());
    data_.resize(count * row_bytes());
    if (bytes_.read(data_) < data_.size()) refuse_short_file();
  }

  /// In Fortran order, each row is spread over all of the file.
  void load_whole_array() {
    bytes_.seek(header_.data_offset);
    std::string data, block;
    for (std::size_t rows = header_.frames * header_.rows; rows > 0;) {
      const std::size_t count = std::min(rows, kNpyBlockBytes / row_bytes());
      block.resize(count * row_bytes());
      if (bytes_.read(block) < block.size()) refuse_short_file();
      data += block;
      rows -= count;
    }
    data_ = std::move(data);
  }

  [[noreturn]] void refuse_short_file() const {
    throw CutShort("{}: the file ends within the {} rows of frame {}", name(), header_.rows,
                   frame_);
  }

  std::size_t row_bytes() const { return header_.columns * header_.item_size; }
  const std::string& name() const { return bytes_.name(); }

  ByteStream bytes_;
  Reading& reading_;
  NpyHeader header_;
  Columns columns_;
  std::string data_;
  std::size_t frame_ = 0;
};

}  // namespace

Format npy_format() {
  return {.name = "npy",
          .extensions = {".npy"},
          .magics = {kNpyMagic},
          .open_binary = open_with<NpyReader>};
}

}  // namespace spherelab
