#include "app/render/picture_record.h"

#include "backends/compile/user_code.h"
#include "scenes/model/label.h"
#include "scenes/settings/table.h"
#include "support/digest.h"
#include "support/failure.h"
#include "support/files/input_file.h"
#include "support/files/json_file.h"
#include "support/files/output_file.h"
#include "support/image/exr.h"
#include "support/image/netpbm.h"
#include "support/limits.h"
#include "support/report/json.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

std::filesystem::path sidecar_of(const std::filesystem::path& picture) {
  return picture.parent_path() / ("." + picture.filename().native() + ".json");
}

/// It counts only for the very bytes that it was written for.
Metadata read_sidecar(const std::filesystem::path& picture, std::string_view bytes) {
  Metadata record;
  attempt([&] {
    const nlohmann::json json = read_json(sidecar_of(picture));
    for (const auto& item : json.items())
      record.emplace_back(item.key(), item.value().get<std::string>());
  });
  return text_under("File", record) == digest(bytes) ? record : Metadata();
}

}  // namespace

std::string compiler_options(const KernelOptions& options) {
  Variant only;
  only.options.defines = options.defines;
  only.options.flags = options.flags;
  only.options.toolkit = options.toolkit;
  return options.instructs_compiler() ? only.name().substr(1) : "";
}

std::string digest_of(const Scene& scene) {
  const auto of = [](const auto& items) {
    return parallel_digest(std::as_bytes(std::span(items)));
  };
  const std::string capsules =
      scene.capsules.empty() ? "" : of(scene.capsules) + of(scene.capsule_surfaces);
  return digest(of(scene.spheres) + of(scene.surfaces) + of(scene.materials) + capsules);
}

Recorder::Recorder(const KernelOptions& options, std::optional<SuitedSpan> span, ImageFormat format,
                   const RenderSettings& render)
    : format_(format) {
  Variant arithmetic;
  arithmetic.options.math = options.math;
  if (const std::string text = arithmetic.name(); !text.empty())
    shared_.emplace_back("Arithmetic", text.substr(1));
  if (options.instructs_compiler()) shared_.emplace_back("Compiler", compiler_options(options));
  if (options.user.is_given())
    shared_.emplace_back("Code", digest(files_of(options.user).contents + options.user.macros()));
  for (const auto& [keyword, path] :
       {std::pair("Environment", render.environment), {"Texture", render.texture}}) {
    if (!path.empty()) shared_.emplace_back(keyword, digest(read_whole_file(path)));
  }
  if (span)
    shared_.emplace_back("Span", fmt::format("{},{}{}", span->span.first, span->span.last,
                                             span->was_to_the_end ? ",end" : ""));
}

Metadata Recorder::record(const Settings& settings, const Settings& own, const Captions& captions,
                          const std::string& spheres) const {
  Metadata record{
      {"Settings", flags_for(as_shown_in(format_, settings), as_shown_in(format_, own))},
      {"Spheres", spheres}};
  const std::optional<Legend>& legend = captions.legend;
  if (legend && !legend->swatches.empty() && !is_linear(format_)) {
    std::string swatches;
    for (const auto& [label, color] : legend->swatches)
      swatches += fmt::format("{} {} {} {}\n", label, color.x, color.y, color.z);
    record.emplace_back("Legend", digest(swatches));
  }
  const Annotations& annotations = settings.annotations;
  if (!annotations.label.empty() && !is_linear(format_))
    record.emplace_back("Label",
                        digest(Label(annotations.label).filled(captions.moment, settings)));
  if (annotations.scale_bar && captions.is_in_angstroms && !is_linear(format_))
    record.emplace_back("Unit", "angstrom");
  record.insert(record.end(), shared_.begin(), shared_.end());
  return record;
}

Settings as_shown_in(ImageFormat format, Settings settings) {
  if (is_linear(format)) {
    settings.display = {};
    settings.annotations = {};
    settings.data.style.color_bar.reset();
  }
  return settings;
}

std::optional<SuitedSpan> span_in(const Metadata& record) {
  const std::string text = text_under("Span", record).value_or("");
  const std::vector<std::string_view> ends = split(text, ',');
  if (ends.size() < 2) return std::nullopt;
  const std::uint32_t first = parse_whole("a frame", ends[0], 0, limits::kFrames);
  return SuitedSpan{{first, parse_whole("a frame", ends[1], first, limits::kFrames)},
                    ends.back() == "end"};
}

void write_sidecar(const std::filesystem::path& picture, const Metadata& record) {
  if (!is_regular_file(picture)) return;
  Json json{{"File", digest(read_whole_file(picture))}};
  for (const auto& [keyword, text] : record) json[keyword] = text;
  write_file(sidecar_of(picture), to_text(json));
}

Metadata read_record(const std::filesystem::path& picture) {
  const ImageFormat format = format_of(picture);
  const std::string bytes = read_whole_file(picture);
  if (format == ImageFormat::kPng) return png_metadata(bytes);
  if (needs_sidecar(format)) {
    decode_netpbm(bytes);
    return read_sidecar(picture, bytes);
  }
  decode_exr(bytes);
  return exr_metadata(bytes);
}

}  // namespace spherelab
