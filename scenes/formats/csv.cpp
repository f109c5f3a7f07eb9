#include "scenes/formats/csv.h"

#include <map>
#include <tuple>

#include "scenes/checked.h"
#include "scenes/formats/csv_table.h"
#include "scenes/formats/particle_style.h"
#include "scenes/input_error.h"
#include "scenes/text/cells.h"

namespace spherelab {
namespace {

class CsvReader {
 public:
  explicit CsvReader(const std::filesystem::path& path)
      : name_(path.string()), table_(path, scene_.notes) {}

  Scene read() && {
    while (table_.next_row()) {
      try {
        read_row();
      } catch (const InputError& error) {
        throw InputError("{}: {}", table_.place(), error.what());
      }
    }
    if (scene_.spheres.empty()) throw InputError("{} has a header but no rows", name_);
    if (const std::size_t rows = table_.commented_rows(); rows > 0) {
      scene_.notes.push_back(
          fmt::format("{}: took {} row(s) that begin with # as comments", name_, rows));
    }
    if (numbers_.uses_decimal_comma())
      scene_.notes.push_back(name_ + ": read commas as decimal marks");
    if (!has(Column::kRadius) && !has(Column::kDiameter)) size_from_spacing(scene_, name_);
    if (!has(Column::kMaterial) && (has(Column::kFuzz) || has(Column::kIor))) {
      scene_.notes.push_back(name_ + ": fuzz and ior do nothing without a material column");
    }
    note_rounding(scene_, name_, rounding_);
    return std::move(scene_);
  }

 private:
  void read_row() {
    const Sphere sphere{{coordinate(Column::kX), coordinate(Column::kY), coordinate(Column::kZ)},
                        radius()};
    const Surface surface{color(), material()};
    scene_.add_sphere(sphere, surface);
    if (is_given(Column::kType)) ++scene_.type_counts[std::string(table_.cell(Column::kType))];
  }

  float coordinate(Column axis) {
    const double exact = number(axis);
    const float stored = checked_coordinate(kColumnNames.of(axis), exact);
    rounding_ = std::max(rounding_, std::abs(stored - exact));
    return stored;
  }

  float radius() {
    if (has(Column::kRadius)) return checked_radius(number(Column::kRadius));
    return has(Column::kDiameter) ? checked_radius(number(Column::kDiameter) / 2) : 0;
  }

  Vec3 color() {
    if (is_given(Column::kRed) || is_given(Column::kGreen) || is_given(Column::kBlue)) {
      return checked_color({number(Column::kRed), number(Column::kGreen), number(Column::kBlue)});
    }
    return is_given(Column::kType) ? palette_.color_of(table_.cell(Column::kType)) : kDefaultColor;
  }

  std::uint32_t material() {
    Material material = diffuse();
    if (is_given(Column::kMaterial)) {
      material.kind = kMaterialKindNames.parse(lower_case(table_.cell(Column::kMaterial)));
    }
    // Tables often hold a placeholder, such as 0, where a column does not apply.
    if (material.kind == MaterialKind::kMetal && is_given(Column::kFuzz)) {
      material.fuzz = checked_fraction("fuzz", number(Column::kFuzz));
    }
    if (material.kind == MaterialKind::kGlass && is_given(Column::kIor)) {
      material.ior = checked_ior(number(Column::kIor));
    }
    const auto [entry, is_new] =
        materials_.try_emplace({material.kind, material.fuzz, material.ior});
    if (is_new) entry->second = scene_.add_material(material);
    return entry->second;
  }

  bool has(Column column) const { return table_.columns().has(column); }
  bool is_given(Column column) const { return !table_.cell(column).empty(); }
  double number(Column column) {
    return numbers_.parse(kColumnNames.of(column), table_.cell(column));
  }

  std::string name_;
  Scene scene_;
  CsvTable table_;
  CellNumbers numbers_;
  double rounding_ = 0;
  TypePalette palette_;
  std::map<std::tuple<MaterialKind, float, float>, std::uint32_t> materials_;
};

}  // namespace

Scene read_csv(const std::filesystem::path& path) { return CsvReader(path).read(); }

}  // namespace spherelab
