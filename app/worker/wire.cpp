#include "app/worker/wire.h"

#include <bit>
#include <nlohmann/json.hpp>

#define MESSAGE NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) {
    if (value) out = *value;
  }
  static void from_json(const json& in, std::optional<T>& value) {
    if (!in.is_null()) in.get_to(value.emplace());
  }
};

namespace spherelab {
namespace kernel {

MESSAGE(Vec3, x, y, z)
MESSAGE(Sphere, center, radius)
MESSAGE(Material, kind, fuzz, ior, transparency, emission, roughness, opacity)

// As bits, since CBOR has only one NaN and the viewer shows which it is.
void to_json(nlohmann::json& out, const Rgba& pixel) {
  out = std::bit_cast<std::array<uint32, 4>>(pixel);
}
void from_json(const nlohmann::json& in, Rgba& pixel) {
  pixel = std::bit_cast<Rgba>(in.get<std::array<uint32, 4>>());
}

}  // namespace kernel

MESSAGE(Vec3d, x, y, z)

void to_json(nlohmann::json& out, const Overrides& overrides) {
  for (const auto& entry : overrides.values)
    std::visit([&](const auto& value) { out[std::string(entry.first->key)] = value; },
               entry.second);
}

void from_json(const nlohmann::json& in, Overrides& overrides) {
  for (const auto& item : in.items()) {
    SettingValue& value = overrides.values[&setting_called(item.key())];
    if (item.value().is_boolean()) value = item.value().get<bool>();
    if (item.value().is_number()) value = item.value().get<double>();
    if (item.value().is_object()) value = item.value().get<Vec3d>();
    if (item.value().is_string()) value = item.value().get<std::string>();
  }
}

void to_json(nlohmann::json& out, const Settings& settings) { out = Overrides::of(settings); }
void from_json(const nlohmann::json& in, Settings& settings) {
  settings = in.get<Overrides>().over({});
}

// As one number, since a listing has tens of thousands.
void to_json(nlohmann::json& out, const Place& place) { out = std::bit_cast<std::uint64_t>(place); }
void from_json(const nlohmann::json& in, Place& place) {
  place = std::bit_cast<Place>(in.get<std::uint64_t>());
}

void to_json(nlohmann::json& out, const ShaderParameter& parameter) {
  out = {parameter.name, nullptr, parameter.least, parameter.most};
  std::visit([&](const auto& value) { out[1] = value; }, parameter.usual);
}
void from_json(const nlohmann::json& in, ShaderParameter& parameter) {
  parameter = {in[0].get<std::string>(),
               in[1].is_number() ? ParameterValue(in[1].get<double>()) : in[1].get<Vec3d>(),
               in[2].get<double>(), in[3].get<double>()};
}

MESSAGE(Range, low, high)
MESSAGE(PixelPosition, x, y)
MESSAGE(FilmDifference, differing, worst)
MESSAGE(Visibility, flip, flip_max, relative_mse)
MESSAGE(Look, mode, gain, split)
MESSAGE(SceneSource, names, overrides, serial)
MESSAGE(SphereEdit, index, sphere, color, material)
MESSAGE(WantedVariant, id, name, revision)
MESSAGE(WorkerCommand, kind, pixel, keyed)
MESSAGE(Request, generation, source, settings_serial, settings, edits, edit_count, variants, listed,
        shown, reference, look, flicker_shows_reference, wants_visibility, probe, command, slot)
MESSAGE(SceneStatus, serial, error, declared, settings, spheres, files, notes, frames, keyed)
MESSAGE(FrameStatus, error, settings, spheres, color_sources, types, notes, range, slice_middle)
MESSAGE(BackendStatus, name, obstacle)
MESSAGE(ReloadStatus, old_ms, new_ms, differing)
MESSAGE(VariantStatus, id, is_ready, failure, reason, device, startup_ms, registers, sample_ms,
        sample_rays, difference, size, has_shader, takes_time, parameters, files, revision,
        compile_error, warnings, reload)
MESSAGE(Probe, pixel, reference, shown)
MESSAGE(PictureStatus, width, height, samples)
MESSAGE(DenoiseStatus, is_behind, samples, denoiser, error)
MESSAGE(SourceFile, name, text)
MESSAGE(Assembly, text, origins, origin_of_row, note)
MESSAGE(Listing, architecture, sources, ptx, sass)
MESSAGE(ListingStatus, id, listing)
MESSAGE(BlameRow, file, line, text, cause, differing, differing_8bit)
MESSAGE(BlameStatus, lines, notes, picture)
MESSAGE(PickedParticle, title, columns)
MESSAGE(CommandStatus, picked, particle, focus_distance, reframed, blame, replay, command_line,
        message)
MESSAGE(Reply, generation, backends, scene, frame, variants, picture, visibility, probe, command,
        denoising, listing, has_listings_to_come)
MESSAGE(Activity, variant, long_task, fault)
MESSAGE(WorkerMessage, reply, activity)

namespace {

std::string to_cbor(const nlohmann::json& message) {
  std::string bytes;
  nlohmann::json::to_cbor(message, bytes);
  return bytes;
}

}  // namespace

std::string to_wire(const Request& request) { return to_cbor(request); }
std::string to_wire(const WorkerMessage& message) { return to_cbor(message); }

template <class Message>
Message from_wire(std::string_view bytes) {
  return nlohmann::json::from_cbor(bytes).get<Message>();
}
template Request from_wire(std::string_view bytes);
template WorkerMessage from_wire(std::string_view bytes);

}  // namespace spherelab
