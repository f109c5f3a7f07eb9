#include "app/inspect/cuda_releases.h"
#include "app/inspect/inspection.h"
#include "support/report/json.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

constexpr Names<ImageKind, 3> kImageKindNames{"kind", {"cubin", "ptx", "lto-ir"}};

Json version_json(std::optional<int> tenths) {
  return tenths && *tenths > 0 ? Json(version_text(*tenths)) : Json();
}

Json image_json(const FoundImage& image, const CodeUnit& unit, std::size_t unit_index) {
  return {{"kind", kImageKindNames.of(image.kind)},
          {"arch", image.architecture.name()},
          {"unit", unit_index},
          {"source", unit.name.empty() ? Json() : Json(unit.name)},
          {"bytes", image.bytes},
          {"toolkit", version_json(image.toolkit)},
          {"ptx_version", version_json(image.ptx_version)},
          {"relocatable", image.is_relocatable || unit.role == CodeUnit::Role::kRelocatable},
          {"as_data", unit.role == CodeUnit::Role::kData},
          {"kernels", names_of(image.kernels)}};
}

}  // namespace

std::string inspection_json(const Inspection& inspection) {
  const auto& [file, code, platform, verdict] = inspection;
  Json json{{"file", file},
            {"format", code.format},
            {"arch", platform.gpu ? Json(Architecture{*platform.gpu}.name()) : Json()},
            {"driver", version_json(platform.cuda)},
            {"loads", or_null(verdict.loads)},
            {"reason", verdict.reason},
            {"remedy", verdict.remedy.empty() ? Json() : Json(verdict.remedy)},
            {"oldest_driver", version_json(verdict.oldest_driver)},
            {"warnings", verdict.warnings},
            {"images", Json::array()}};
  Json& images = json["images"];
  for (std::size_t index = 0; index < code.units.size(); ++index) {
    for (const FoundImage& image : code.units[index].images)
      images.push_back(image_json(image, code.units[index], index));
  }
  return to_text(json);
}

}  // namespace spherelab
