// HOOMD's schema for GSD. What a frame leaves out is as in the first frame, or else has a default.

#include "scenes/formats/format.h"
#include "scenes/formats/gsd_frames.h"
#include "scenes/formats/shapes.h"
#include "scenes/model/checked.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/frame_builder.h"
#include "scenes/particles/listed_bonds.h"
#include "scenes/particles/offer.h"
#include "scenes/particles/type_labels.h"

namespace spherelab {
namespace {

struct GsdColumn {
  std::string_view name, chunk;
  std::size_t width = 1, part = 0;
  double by_default = 0;
};

constexpr std::array<GsdColumn, 9> kGsdColumns{{{"vx", "particles/velocity", 3, 0},
                                                {"vy", "particles/velocity", 3, 1},
                                                {"vz", "particles/velocity", 3, 2},
                                                {"ix", "particles/image", 3, 0},
                                                {"iy", "particles/image", 3, 1},
                                                {"iz", "particles/image", 3, 2},
                                                {"mass", "particles/mass", 1, 0, 1},
                                                {"charge", "particles/charge"},
                                                {"body", "particles/body", 1, 0, -1}}};

/// A shape is JSON with a few plain keys, such as {"type": "Sphere", "diameter": 2}.
std::string_view shape_value(std::string_view shape, std::string_view quoted_key) {
  const std::size_t key = shape.find(quoted_key);
  if (key == std::string_view::npos) return {};
  shape.remove_prefix(
      std::min(shape.find_first_not_of(" :\"", key + quoted_key.size()), shape.size()));
  return shape.substr(0, shape.find_first_of("\",} "));
}

class GsdReader final : public GsdFrames {
 public:
  using GsdFrames::GsdFrames;

 private:
  Particles particles_of(const Chunks& own) override {
    own_ = &own;
    count_ = checked_whole("particles/N", scalar("particles/N", 0), 0, limits::kSpheres);
    // Nothing else vouches for the count.
    if (count_ > 1 && find("particles/position", count_) == nullptr)
      throw InputError("it has {} particles, but no positions", count_);

    const std::vector<std::string> types = texts("particles/types", {"A"});
    const std::vector<double> type_ids = table("particles/typeid", count_, 1, 0);
    const std::vector<double> positions = table("particles/position", count_, 3, 0);
    const std::vector<double> diameters = table("particles/diameter", count_, 1, 1);
    const std::vector<std::optional<double>> type_diameters = sphere_diameters(types.size());
    FrameBuilder frame;
    for (std::size_t i = 0; i < count_; ++i) {
      const std::size_t type = checked_whole("a particle's typeid", type_ids[i], 0,
                                             static_cast<std::uint32_t>(types.size() - 1));
      const double diameter = type_diameters[type].value_or(diameters[i]);
      frame.add_sphere({positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]},
                       diameter == 0 ? 0 : checked_radius(diameter / 2));
      frame.add_type(types[type]);
    }
    Particles particles = std::move(frame).take();
    particles.has_radii = true;
    size_points(particles, name(), reading());
    interpret_labels(particles, LabelHint::kTypes, name(), reading());
    particles.cell = box();
    particles.moment.step = static_cast<std::int64_t>(
        checked_range("the step", scalar("configuration/step", 0), 0, 9e18));
    offer_columns(particles);
    if (options().wants_bonds) set_bonds(particles.topology, bonds(), BondList::kAll);
    return particles;
  }

  /// The first frame's serves only if it has as many `rows`.
  const GsdChunk* find(std::string_view name, std::optional<std::size_t> rows = {}) const {
    if (const auto own = own_->find(name); own != own_->end()) return &own->second;
    const auto first = first_chunks().find(name);
    const bool serves = first != first_chunks().end() && (!rows || first->second.rows == *rows);
    return serves ? &first->second : nullptr;
  }

  std::vector<double> table(std::string_view name, std::size_t rows, std::size_t columns,
                            double by_default) {
    const GsdChunk* const chunk = find(name, rows);
    if (chunk == nullptr) return std::vector(rows * columns, by_default);
    if (chunk->rows != rows || chunk->columns != columns) {
      throw InputError("{} has {} rows of {}, and should have {} of {}", in_quotes(name),
                       chunk->rows, chunk->columns, rows, columns);
    }
    return numbers_in(*chunk);
  }

  double scalar(std::string_view name, double by_default) {
    return table(name, 1, 1, by_default)[0];
  }

  std::vector<std::string> texts(std::string_view name,
                                 const std::vector<std::string>& by_default) {
    const GsdChunk* const chunk = find(name);
    if (chunk != nullptr && chunk->rows > limits::kLabels)
      throw InputError("there are more than {} types", limits::kLabels);
    return chunk != nullptr && chunk->rows > 0 ? texts_in(*chunk) : by_default;
  }

  /// For each type, if its shape is a sphere and the particles have no diameters of their own.
  std::vector<std::optional<double>> sphere_diameters(std::size_t types) {
    std::vector<std::string> shapes = texts("particles/type_shapes", {});
    shapes.resize(types);
    std::vector<std::optional<double>> diameters(types);
    for (std::size_t i = 0; i < types; ++i) {
      const std::string_view kind = shape_value(shapes[i], "\"type\"");
      if (kind == "Sphere") {
        if (find("particles/diameter", count_) == nullptr)
          diameters[i] = to_number(shape_value(shapes[i], "\"diameter\""));
      } else if (!kind.empty()) {
        note_shapes(in_quotes(kind) + " in type_shapes", name(), reading());
      } else if (find("particles/orientation", count_) != nullptr) {
        note_shapes("they have orientations", name(), reading());
      }
    }
    return diameters;
  }

  /// It is centred on the origin.
  std::optional<Cell> box() {
    const std::vector<double> n = find("configuration/box") != nullptr
                                      ? table("configuration/box", 6, 1, 0)
                                      : std::vector<double>{1, 1, 1, 0, 0, 0};
    const double height = scalar("configuration/dimensions", 3) == 2 ? 0 : n[2];
    const std::array<Vec3d, 3> edges{
        {{n[0], 0, 0}, Vec3d{n[3], 1, 0} * n[1], Vec3d{n[4], n[5], 1} * height}};
    return checked_cell((edges[0] + edges[1] + edges[2]) * -0.5, edges);
  }

  void offer_column(Particles& particles, const GsdColumn& column) {
    offer_numbers(particles, column.name, options(), [&] {
      std::vector<double> numbers = table(column.chunk, count_, column.width, column.by_default);
      for (std::size_t i = 0; i < count_; ++i) numbers[i] = numbers[i * column.width + column.part];
      numbers.resize(count_);
      return numbers;
    });
  }

  void offer_columns(Particles& particles) {
    for (const GsdColumn& column : kGsdColumns) offer_column(particles, column);
    // What a run logs for each particle goes by the last part of its name.
    Chunks all = *own_;
    all.insert(first_chunks().begin(), first_chunks().end());
    for (const auto& [path, chunk] : all) {
      const std::string stem = path.substr(path.rfind('/') + 1);
      if (!path.starts_with("log/particles/") || chunk.rows != count_ ||
          (chunk.columns != 1 && chunk.columns != 3))
        continue;
      for (std::size_t part = 0; part < chunk.columns; ++part) {
        const std::string title = chunk.columns == 1 ? stem : stem + '.' + "xyz"[part];
        if (!has_word(particles.column_names, title))
          offer_column(particles, {title, path, chunk.columns, part});
      }
    }
  }

  std::vector<Bond> bonds() {
    const std::size_t count = checked_whole("bonds/N", scalar("bonds/N", 0), 0, UINT32_MAX);
    if (count_ == 0 || find("bonds/group", count) == nullptr) return {};
    const std::vector<double> ends = table("bonds/group", count, 2, 0);
    const auto end = [&](std::size_t i) {
      return checked_whole("a bond's particle", ends[i], 0, static_cast<std::uint32_t>(count_ - 1));
    };
    std::vector<Bond> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = {end(2 * i), end(2 * i + 1)};
    return all;
  }

  // Of the frame that is being read.
  const Chunks* own_ = nullptr;
  std::size_t count_ = 0;
};

}  // namespace

Format gsd_format() {
  return {.name = "gsd",
          .extensions = {".gsd"},
          .has_fixed_columns = true,
          .has_any_unit = true,
          .magics = {GsdFrames::kMagic},
          .open_binary = open_with<GsdReader>};
}

}  // namespace spherelab
