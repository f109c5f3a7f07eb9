#include "scenes/formats/chemfiles_decoder.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "scenes/formats/chemfiles_library.h"
#include "scenes/particles/atom_kinds.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/frame_builder.h"
#include "scenes/particles/offer.h"
#include "support/input_error.h"
#include "support/text/lines.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

/// What comes before the file in a request. The worker is a fork, so a pointer holds there too.
struct DecodeOrder {
  const char* format;
  std::uint8_t earlier;
  bool with_atoms;
};

/// A reply is an error's text, which may be empty, and then these, each after its size.
template <class Frame, class Visit>
void for_each_part(Frame& frame, const Visit& visit) {
  for (auto* part : {&frame.positions, &frame.velocities}) visit(*part);
  for (auto* part : {&frame.names, &frame.types, &frame.residues, &frame.segments}) visit(*part);
  for (auto* part : {&frame.resids, &frame.charges, &frame.masses}) visit(*part);
  visit(frame.bonds);
  visit(frame.edges);
}

template <class List>
void pack(const List& list, std::string& message) {
  const std::size_t size = list.size();
  message.append(reinterpret_cast<const char*>(&size), sizeof size);
  message.append(reinterpret_cast<const char*>(list.data()), size * sizeof list[0]);
}

template <class List>
void unpack(std::string_view& message, List& list) {
  std::size_t size = 0;
  message.remove_prefix(message.copy(reinterpret_cast<char*>(&size), sizeof size));
  if constexpr (requires { list.resize(size); })
    list.resize(std::min(size, message.size() / sizeof list[0]));
  message.remove_prefix(
      message.copy(reinterpret_cast<char*>(list.data()), list.size() * sizeof list[0]));
}

/// The worker's side. It throws an InputError with chemfiles' words.
class ChemfilesSession {
 public:
  DecodedFrame read(std::string_view file, const DecodeOrder& order) {
    const Descriptor copy(memfd_create("frame", 0), "cannot make a temporary file");
    for (ssize_t count = 0; !file.empty(); file.remove_prefix(static_cast<std::size_t>(count))) {
      count = write(copy.number(), file.data(), file.size());
      if (count < 0) throw InputError("{}", std::generic_category().message(errno));
    }
    const std::string path = fmt::format("/proc/self/fd/{}", copy.number());
    const std::unique_ptr<ChflTrajectory, void (*)(Chemfiles::File)> opened(
        api_.open(path.c_str(), 'r', order.format), api_.close);
    if (!opened) fail();
    for (int i = 0; i <= order.earlier; ++i) check(api_.read(opened.get(), frame_.get()));

    decoded_.positions = triples(api_.positions);
    bool has_velocities = false;
    check(api_.has_velocities(frame_.get(), &has_velocities));
    if (has_velocities) decoded_.velocities = triples(api_.velocities);
    std::array<double, 9> m{};
    check(api_.cell_matrix(owned(api_.cell(frame_.get())).get(), m.data()));
    decoded_.edges = {{{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}}};
    if (order.with_atoms) read_topology();
    return std::move(decoded_);
  }

 private:
  template <class Object>
  using Owned = std::unique_ptr<Object, void (*)(const void*)>;

  template <class Object>
  Owned<Object> owned(Object* object) const {
    return {object, api_.free};
  }

  [[noreturn]] void fail() const { throw InputError("{}", api_.last_error()); }
  void check(int status) const {
    if (status != 0) fail();
  }

  std::vector<Vec3d> triples(decltype(Chemfiles::positions) get) const {
    double* numbers = nullptr;
    Chemfiles::Count count = 0;
    check(get(frame_.get(), &numbers, &count));
    std::vector<Vec3d> all(count);
    for (std::size_t i = 0; i < count; ++i, numbers += 3)
      all[i] = {numbers[0], numbers[1], numbers[2]};
    return all;
  }

  /// That of no object is empty.
  template <class Object>
  void add_word(std::string& words, int (*get)(Object*, char*, Chemfiles::Count),
                const Owned<Object>& object) const {
    std::array<char, 64> text{};
    if (object) check(get(object.get(), text.data(), text.size()));
    words.append(text.data()).push_back('\0');
  }

  void read_topology() {
    const auto topology = owned(api_.topology(frame_.get()));
    for (std::size_t i = 0; i < decoded_.positions.size(); ++i) {
      const auto atom = owned(api_.atom(frame_.get(), i));
      if (!atom) fail();
      add_word(decoded_.names, api_.atom_name, atom);
      add_word(decoded_.types, api_.atom_type, atom);
      check(api_.atom_mass(atom.get(), &decoded_.masses.emplace_back()));
      check(api_.atom_charge(atom.get(), &decoded_.charges.emplace_back()));
      add_residue(owned(api_.residue_of_atom(topology.get(), i)));
    }
    Chemfiles::Count count = 0;
    check(api_.bond_count(topology.get(), &count));
    if (count == 0) return;
    std::vector<Chemfiles::Count> ends(2 * count);
    check(api_.bonds(topology.get(), ends.data(), count));
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      decoded_.bonds.push_back(
          {static_cast<std::uint32_t>(ends[i]), static_cast<std::uint32_t>(ends[i + 1])});
    }
  }

  void add_residue(const Owned<ChflResidue>& residue) {
    std::int64_t id = 0;
    if (residue) check(api_.residue_id(residue.get(), &id));
    decoded_.resids.push_back(static_cast<double>(id));
    add_word(decoded_.residues, api_.residue_name, residue);
    // Only PSF has segments, and each look for one in vain costs an exception.
    const auto segment =
        owned(residue && has_segments_ ? api_.residue_property(residue.get(), "segname") : nullptr);
    if (residue && !segment) has_segments_ = false;
    add_word(decoded_.segments, api_.property_text, segment);
  }

  const Chemfiles& api_ = Chemfiles::get();
  Owned<ChflFrame> frame_ = owned(api_.new_frame());
  DecodedFrame decoded_;
  bool has_segments_ = true;
};

std::string answer_order(std::string_view request) {
  DecodeOrder order{};
  request.remove_prefix(request.copy(reinterpret_cast<char*>(&order), sizeof order));
  std::string reply;
  try {
    const DecodedFrame frame = ChemfilesSession().read(request, order);
    pack(std::string(), reply);
    for_each_part(frame, [&](const auto& part) { pack(part, reply); });
  } catch (const InputError& error) {
    pack(std::string(error.what()), reply);
  }
  return reply;
}

/// Without the name of the copy, which would mean nothing to the user.
std::string plain_complaint(std::string text) {
  if (const std::size_t start = text.find("'/proc/self/fd/"); start != std::string::npos)
    text.replace(start, text.find('\'', start + 1) + 1 - start, "this frame");
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, ' ');
  return as_utf8(text.substr(0, 200));
}

/// A worker that has overrun its memory may say anything.
bool is_sound(const DecodedFrame& frame, bool with_atoms) {
  const std::size_t count = frame.positions.size();
  const auto fits = [&](std::size_t size) { return size == (with_atoms ? count : 0); };
  for (const auto* words : {&frame.names, &frame.types, &frame.residues, &frame.segments}) {
    if (!fits(static_cast<std::size_t>(std::ranges::count(*words, '\0')))) return false;
    if (!words->empty() && words->back() != '\0') return false;
  }
  const auto has_atoms = [&](const Bond& bond) { return std::max(bond[0], bond[1]) < count; };
  return fits(frame.resids.size()) && fits(frame.charges.size()) && fits(frame.masses.size()) &&
         (frame.velocities.empty() || frame.velocities.size() == count) &&
         std::ranges::all_of(frame.bonds, has_atoms);
}

/// chemfiles may have used the C library's cosine, whose last bits vary.
Vec3d steady_edge(Vec3d edge) {
  const double noise = 1e-9 * length(edge);
  for (double* part : {&edge.x, &edge.y, &edge.z})
    *part = std::abs(*part) < noise ? 0 : static_cast<float>(*part);
  return edge;
}

/// A label is the residue, name and element, a line each.
AtomKind kind_in_lines(std::string_view label) {
  return {take_line(label), take_line(label), take_line(label)};
}

}  // namespace

Particles DecodedFrame::particles(const ReadOptions& options) const {
  FrameBuilder builder;
  for (const Vec3d& position : positions) builder.add_sphere(position);
  Particles particles = std::move(builder).take();
  particles.cell =
      checked_cell({}, {steady_edge(edges[0]), steady_edge(edges[1]), steady_edge(edges[2])});
  if (velocities.empty()) return particles;
  for (const auto& axis : {std::pair("vx", &Vec3d::x), {"vy", &Vec3d::y}, {"vz", &Vec3d::z}}) {
    offer_numbers(particles, axis.first, options, [&] {
      std::vector<double> parts(velocities.size());
      std::ranges::transform(velocities, parts.begin(), axis.second);
      return parts;
    });
  }
  return particles;
}

ChemfilesDecoder::ChemfilesDecoder(const char* format) : format_(format), worker_(answer_order) {}

DecodedFrame ChemfilesDecoder::decode_positions(std::string_view file, std::uint8_t earlier) {
  return decode(file, earlier, false);
}

DecodedFrame ChemfilesDecoder::decode_atoms(std::string_view file) { return decode(file, 0, true); }

DecodedFrame ChemfilesDecoder::decode(std::string_view file, std::uint8_t earlier,
                                      bool with_atoms) {
  Chemfiles::get();  // Before the fork, after which the loader may be locked.
  const DecodeOrder order{format_, earlier, with_atoms};
  // An atom takes chemfiles a few hundred bytes, and an XTC file as little as one.
  const auto reply =
      worker_.run(std::string(reinterpret_cast<const char*>(&order), sizeof order).append(file),
                  {(256U << 20) + 400 * file.size(), 10 + file.size() / 100'000});
  DecodedFrame frame;
  if (reply) {
    std::string_view message = *reply;
    std::string complaint;
    unpack(message, complaint);
    if (!complaint.empty()) throw InputError("chemfiles says: {}", plain_complaint(complaint));
    for_each_part(frame, [&](auto& part) { unpack(message, part); });
  }
  if (!reply || !is_sound(frame, with_atoms))
    throw InputError("chemfiles failed on it, so it is most likely corrupt");
  return frame;
}

void name_atoms(Particles& particles, const DecodedFrame& frame, std::string_view elements,
                std::string_view file, Reading& reading) {
  LabelList labels;
  for (std::string_view residues = frame.residues, names = frame.names; !names.empty();) {
    labels.add(
        fmt::format("{}\n{}\n{}", take_word(residues), take_word(names), take_word(elements)));
  }
  particles.topology.types = std::move(labels).take();
  interpret_atoms(particles, kind_in_lines, file, reading);
  const ReadOptions& options = reading.options();
  offer_words(particles, "residue", options, frame.residues);
  offer_numbers(particles, "resid", options, [&] { return frame.resids; });
  offer_words(particles, "name", options, frame.names);
  offer_numbers(particles, "charge", options, [&] { return frame.charges; });
}

}  // namespace spherelab
