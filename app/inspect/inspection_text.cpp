#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "app/inspect/cuda_releases.h"
#include "app/inspect/inspection.h"
#include "app/inspect/wording.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

/// The images of one kind, for one architecture.
struct ImageGroup {
  std::size_t images = 0, kernels = 0;
  std::uint64_t bytes = 0;
  std::set<std::string> origins;
};

std::string origin_text(const FoundImage& image) {
  if (image.kind == ImageKind::kPtx) return "PTX " + version_text(image.ptx_version);
  return image.toolkit > 0 ? "CUDA " + version_text(image.toolkit) : "";
}

std::string form_text(const CodeUnit& unit, const FoundImage& image) {
  std::string form = image.kind == ImageKind::kCubin ? "cubin"
                     : image.kind == ImageKind::kPtx ? "PTX"
                                                     : "LTO-IR";
  if (unit.role == CodeUnit::Role::kData) return form + ", as data";
  if (unit.role == CodeUnit::Role::kRelocatable || image.is_relocatable) form += ", relocatable";
  return form;
}

std::string images_table(const DeviceCode& code) {
  std::map<std::tuple<std::string, Architecture, ImageKind>, ImageGroup, std::less<>> groups;
  for (const CodeUnit& unit : code.units) {
    for (const FoundImage& image : unit.images) {
      ImageGroup& group = groups[{form_text(unit, image), image.architecture, image.kind}];
      ++group.images;
      group.kernels += image.kernels.size();
      group.bytes += image.bytes;
      if (const std::string origin = origin_text(image); !origin.empty())
        group.origins.insert(origin);
    }
  }
  Table table({{"Kind", Align::kLeft},
               {"For", Align::kLeft},
               {"Images"},
               {"Kernels"},
               {"Bytes"},
               {"Version", Align::kLeft}});
  for (const auto& [key, group] : groups) {
    const auto& [form, architecture, kind] = key;
    table.add({form, architecture.name(kind), with_commas(group.images),
               kind == ImageKind::kLtoIr ? "?" : with_commas(group.kernels),
               with_commas(group.bytes), listed({group.origins.begin(), group.origins.end()})});
  }
  return groups.empty() ? "" : "\n" + table.as_text("  ");
}

/// Of many kernels, the templates that have the most instances.
std::string kernels_list(const std::set<std::string>& kernels) {
  constexpr std::size_t kMost = 10;
  std::map<std::string, std::size_t> counts;
  for (const std::string& symbol : kernels) {
    const std::string name = short_name(symbol);
    ++counts[kernels.size() > kMost ? name.substr(0, name.find_first_of("<(", 1)) : name];
  }
  std::vector<std::pair<std::string, std::size_t>> rows(counts.begin(), counts.end());
  std::ranges::stable_sort(rows, std::greater(), [](const auto& row) { return row.second; });
  rows.resize(std::min(rows.size(), kMost));

  std::string text = rows.empty() ? "" : "\n";
  std::size_t left = kernels.size();
  for (const auto& [name, count] : rows) {
    text += fmt::format("  {}{}\n", name, count > 1 ? ", " + counted(count, "instance") : "");
    left -= count;
  }
  if (left > 0) text += fmt::format("  and {} more, which --json lists\n", with_commas(left));
  return text;
}

std::string verdict_text(const LoadVerdict& verdict, const Platform& platform) {
  std::string where;
  if (platform.gpu) where = fmt::format(" on sm_{}", *platform.gpu);
  if (!platform.gpu_name.empty()) where += fmt::format(" ({})", platform.gpu_name);
  if (platform.cuda) where += " with a driver for CUDA " + version_text(*platform.cuda);

  std::string text = !verdict.loads ? "Whether it loads is not known"
                                    : (*verdict.loads ? "It loads" : "It does not load") + where;
  text += fmt::format(": {}.\n", verdict.reason);
  if (!verdict.remedy.empty()) text += verdict.remedy + "\n";
  if (!platform.cuda && verdict.oldest_driver)
    text +=
        fmt::format("It needs a driver for {} or newer.\n", driver_text(*verdict.oldest_driver));
  for (const std::string& warning : verdict.warnings) text += fmt::format("Warning: {}\n", warning);
  return text;
}

}  // namespace

std::string inspection_text(const Inspection& inspection) {
  const DeviceCode& code = inspection.code;
  std::set<std::string> kernels;
  std::size_t images = 0;
  for (const CodeUnit& unit : code.units) {
    kernels.merge(unit.kernels());
    images += unit.images.size();
  }
  if (images == 0) return fmt::format("{}: {} with no device code\n", inspection.file, code.format);
  return fmt::format("{}: {} with {}{}\n{}{}\n{}", inspection.file, code.format,
                     kernels.empty() ? "" : counted(kernels.size(), "kernel") + " in ",
                     counted(images, "image"), images_table(code), kernels_list(kernels),
                     verdict_text(inspection.verdict, inspection.platform));
}

}  // namespace spherelab
