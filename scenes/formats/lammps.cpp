// Text dumps of LAMMPS and LIGGGHTS.

#include <algorithm>
#include <utility>

#include "scenes/formats/format.h"
#include "scenes/formats/lammps_box.h"
#include "scenes/formats/moment.h"
#include "scenes/formats/text_frames.h"
#include "scenes/formats/text_row.h"
#include "scenes/particles/type_labels.h"
#include "support/text/cells.h"

namespace spherelab {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kItem = "ITEM:";

/// A run that is started again appends its first item wherever the last one was cut.
bool has_item(std::string_view line) {
  return starts_in_any_case(trim(line), kItem) ||
         (has_content(line) && line.find(kItem) != std::string_view::npos);
}

bool is_word(const Words& words, std::size_t index, std::string_view lower) {
  return index < words.size() && lower_case(words[index]) == lower;
}

std::string_view time_unit_of(std::string_view units) {
  if (units == "real" || units == "electron") return "fs";
  if (units == "si" || units == "cgs") return "s";
  return units == "metal" ? "ps" : units == "nano" ? "ns" : units == "micro" ? "\u00b5s" : "";
}

/// Unless it is told otherwise, LAMMPS gives every type the first of these.
constexpr std::array<std::string_view, 3> kPlaceholderElements{"C", "X", "NULL"};

/// With `both`, a label is the cells of those two columns, a line each.
struct DumpRows {
  WordRows words;
  std::optional<std::pair<std::size_t, std::size_t>> both;

  static bool is_row(std::string_view line) { return WordRows::is_row(line); }

  void read(std::string_view line, FrameBuilder& frame) {
    words.read(line, frame);
    if (!both) return;
    const auto cells = words.row.cells().all();
    frame.add_type(std::string(cells[both->first]).append(1, '\n').append(cells[both->second]));
  }

  bool operator==(const DumpRows&) const = default;
};

class LammpsReader final : public TextFrames {
 public:
  using TextFrames::TextFrames;

 private:
  struct Header {
    std::optional<std::size_t> count;
    std::optional<Cell> cell;
    Words columns;
    Moment moment;
  };

  std::optional<Particles> read_frame(Pass pass) override {
    for (std::size_t cut = 0; cut < limits::kFrames; ++cut) {
      if (!lines().peek(has_content)) return std::nullopt;
      if (auto particles = read_unless_cut(pass)) return particles;
    }
    refuse_idle_lines(name());
  }

  std::optional<Particles> read_unless_cut(Pass pass) {
    const Header header = unless_cut([&] { return read_header(); });
    Columns columns;
    const std::optional<Cell> scale = on_this_line([&] { return assign_columns(header, columns); });
    DumpRows rows{{TextRow(columns, options().decimal_mark), false, scale ? &*scale : nullptr},
                  assign_labels(columns)};
    FrameBuilder frame;
    frame.expect(*header.count);
    const std::size_t start = tell().lines_before;
    std::size_t found = 0;
    try {
      found = read_rows(lines(), {*header.count, has_item, ":"}, rows, pass, frame);
    } catch (const CutShort&) {
      throw;
    } catch (const InputError&) {
      // The last row of a frame that was cut may be broken, even if something has ended its line.
      if (tell().lines_before - start >= *header.count ||
          !has_item(lines().peek(has_content).value_or("")))
        throw;
    }
    if (found < *header.count) {
      if (!lines().peek(has_item)) refuse_missing_rows(found, *header.count);
      note_cut();
      return std::nullopt;
    }
    const Words after = words_after_rows();
    if (after.size() > 1 && std::ranges::none_of(after, has_item) && !after[1].starts_with('#'))
      refuse_further_row(*header.count);
    if (pass == Pass::kSkip) return Particles();

    Particles particles = std::move(frame).take();
    if (!columns.has(Column::kZ))
      reading().notes.add(name(), "the dump has no z, so it is taken as flat");
    rows.words.finish(particles, name(), reading());
    if (rows.both) choose_labels(particles.topology.types);
    // An element's radius is in Å, and would be far off in other units.
    const std::optional<std::string>& units = reading().dump.units;
    const bool is_in_angstroms = units == "real" || units == "metal";
    const bool suits_elements =
        !units || is_in_angstroms || particles.has_radii || options().unit != LengthUnit::kAuto;
    interpret_labels(particles, suits_elements ? LabelHint::kSymbols : LabelHint::kTypes, name(),
                     reading());
    particles.cell = header.cell;
    particles.moment = header.moment;
    if (header.moment.time) particles.moment.time_unit = time_unit_of(units.value_or(""));
    if (is_in_angstroms) particles.unit = LengthUnit::kAngstrom;
    return particles;
  }

  void note_cut() {
    reading().notes.add(
        lines().place(),
        "left out a frame that breaks off where the next begins, as when a run is started again");
  }

  Header read_header() {
    Header header;
    bool has_step = false;
    for (std::size_t items = 0; items < limits::kIdleLines; ++items) {
      const Words item = next_item();
      if (is_word(item, 0, "timestep") && std::exchange(has_step, true)) note_cut();
      if (is_word(item, 0, "atoms")) {
        header.columns.assign(item.begin() + 1, item.end());
        return header;
      }
      if (is_word(item, 0, "number")) {
        if (!is_word(item, 2, "atoms")) {
          throw InputError("{}: this dump holds bonds or other entries, not atoms",
                           lines().place());
        }
        if (has_value()) header.count = next_count();
      } else if (is_word(item, 0, "box")) {
        header.cell = read_box(item);
      } else {
        read_other_item(item, header.moment);
      }
    }
    refuse_idle_lines(name());
  }

  /// It may be one that a later version adds.
  void read_other_item(const Words& item, Moment& moment) {
    const Words value = has_value() ? words_of(lines().peek(has_content).value_or("")) : Words();
    if (!value.empty()) {
      if (is_word(item, 0, "units")) reading().dump.units = lower_case(value[0]);
      if (is_word(item, 0, "timestep")) moment.step = to_step(value[0]);
      if (is_word(item, 0, "time")) moment.time = to_number(value[0]);
    }
    lines().peek(has_item);
  }

  /// Whether the header goes on, and was not cut here.
  bool has_value() { return !has_item(lines().peek(has_content).value_or("")); }

  /// The words after "ITEM:".
  Words next_item() {
    const std::string_view line = trim(next_content("ITEM: ATOMS"));
    if (!has_item(line))
      throw InputError("{}: expected ITEM:, not {}", lines().place(), in_quotes(line));
    const std::size_t start = line.rfind(kItem);
    if (start != 0 && start != std::string_view::npos) note_cut();
    return words_of(line.substr((start == std::string_view::npos ? 0 : start) + kItem.size()));
  }

  std::optional<Cell> read_box(const Words& item) {
    const bool is_general = is_word(item, 2, "abc");
    const std::size_t width = is_general ? 4 : is_word(item, 2, "xy") ? 3 : 2;
    BoxLines box{};
    CellNumbers numbers(options().decimal_mark);
    for (auto& row : box) {
      if (!has_value()) return std::nullopt;
      const Words words = words_of(next_content("the box is complete"));
      on_this_line([&] {
        if (words.size() != width) {
          throw InputError("expected {} numbers for the box, not {}", width, words.size());
        }
        for (std::size_t i = 0; i < width; ++i) row[i] = numbers.parse("the box", words[i]);
      });
    }
    return on_this_line([&] { return is_general ? general_box(box) : bounded_box(box); });
  }

  /// All but the labels. Returns the scale of the positions.
  std::optional<Cell> assign_columns(const Header& header, Columns& columns) const {
    if (!header.count) throw InputError("expected ITEM: NUMBER OF ATOMS before the atoms");
    if (header.columns.empty() == options().columns.empty()) {
      throw InputError("{}", header.columns.empty()
                                 ? "the dump does not name its columns; use --columns, as in "
                                   "--columns id,type,xs,ys,zs"
                                 : "the file names its columns, so --columns does not apply");
    }
    columns = Columns(header.columns.empty() ? options().columns : header.columns);
    const std::optional<Cell> scale = assign_dump_position(columns, header.cell);
    columns.assign_size_and_color();
    columns.ask_for(options().wanted);
    return scale;
  }

  /// Or, while it is in doubt whether elements or types are the labels, returns the columns of
  /// both.
  std::optional<std::pair<std::size_t, std::size_t>> assign_labels(Columns& columns) {
    const auto element = columns.find("element");
    const auto type = columns.find("typelabel") ? columns.find("typelabel") : columns.find("type");
    std::optional<std::size_t> chosen = element ? element : type;
    if (element && type && options().labels != LabelKind::kElements) {
      std::optional<bool>& are_placeholders = reading().dump.has_placeholder_elements;
      if (!are_placeholders.has_value() && next_row_has_real_element(*element, columns.size()))
        are_placeholders = false;
      if (!are_placeholders.has_value() || reading().dump.carbon_type)
        return std::pair(*element, *type);
      if (*are_placeholders) chosen = type;
    }
    if (chosen) columns.assign(Column::kType, *chosen);
    return std::nullopt;
  }

  bool next_row_has_real_element(std::size_t column, std::size_t width) {
    const std::string_view line = lines().peek(has_content).value_or("");
    const Words row = words_of(line);
    return row.size() == width && !has_item(line) && !has_word(kPlaceholderElements, row[column]);
  }

  void choose_labels(Labels& labels) {
    if (labels.names.empty()) return;
    Words elements, types;
    for (std::string_view both : labels.names) {
      elements.emplace_back(take_line(both));
      types.emplace_back(both);
    }
    auto& dump = reading().dump;
    const std::string& first = elements.front();
    const bool are_alike =
        has_word(kPlaceholderElements, first) &&
        std::ranges::all_of(elements, [&](const std::string& e) { return e == first; });
    if (!dump.has_placeholder_elements.has_value()) {
      // One type of carbon is more likely graphene than a dump that names no elements.
      const bool may_be_carbon =
          are_alike && first == "C" && types.size() == 1 && options().labels == LabelKind::kAuto;
      if (may_be_carbon) dump.carbon_type = types.front();
      dump.has_placeholder_elements = are_alike && !may_be_carbon;
      if (*dump.has_placeholder_elements && options().labels == LabelKind::kAuto)
        note_placeholder(first);
    } else if (are_alike && first == "C" && types != Words{dump.carbon_type.value()}) {
      reading().notes.add(
          name(),
          "took every type as carbon, since the first frame has only one; later frames have others "
          "whose element is C too, which stands for none in LAMMPS; --labels types keeps them "
          "apart");
    }
    labels = renamed(std::move(labels), *dump.has_placeholder_elements ? types : elements);
  }

  void note_placeholder(std::string_view element) {
    reading().notes.add(
        name(),
        fmt::format("took the types as labels, since every element is {}, which stands for none{}",
                    element,
                    element == "C" ? " in LAMMPS; --labels elements makes them carbon" : ""));
  }
};

Evidence probe_lammps(const Head& head) {
  return starts_in_any_case(trim(head.line(0)), "ITEM:") ? Evidence::kSignature : Evidence::kNone;
}

}  // namespace

Format lammps_format() {
  return {"lammps", {".lammpstrj", ".dump"}, probe_lammps, open_with<LammpsReader>};
}

}  // namespace spherelab
