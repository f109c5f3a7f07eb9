#include "app/inspect/load_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/inspect/cuda_releases.h"
#include "app/inspect/wording.h"
#include "backends/code/fatbin.h"
#include "backends/code/image.h"
#include "backends/device/architecture.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

using UnitList = std::vector<const CodeUnit*>;
using ImageList = std::vector<const FoundImage*>;

UnitList units_with_role(const DeviceCode& code, CodeUnit::Role role) {
  UnitList units;
  for (const CodeUnit& unit : code.units) {
    if (unit.role == role && !unit.images.empty()) units.push_back(&unit);
  }
  return units;
}

/// nvcc adds an empty unit to every link, and nothing ever loads it.
UnitList units_that_matter(const DeviceCode& code) {
  const auto has_kernels = [](const FoundImage& it) { return it.is_opaque || !it.kernels.empty(); };
  const UnitList loaded = units_with_role(code, CodeUnit::Role::kLoaded);
  UnitList units = loaded;
  std::erase_if(units, [&](auto* unit) { return std::ranges::none_of(unit->images, has_kernels); });
  if (units.empty()) units = units_with_role(code, CodeUnit::Role::kData);
  return units.empty() ? loaded : units;
}

ImageList images_of(const UnitList& units) {
  ImageList images;
  for (const CodeUnit* unit : units) {
    for (const FoundImage& image : unit->images) images.push_back(&image);
  }
  return images;
}

std::string targets_text(const ImageList& images) {
  std::set<std::pair<ImageKind, Architecture>> targets;
  for (const FoundImage* image : images) targets.emplace(image->kind, image->architecture);
  std::vector<std::string> names;
  names.reserve(targets.size());
  for (const auto& [kind, architecture] : targets) names.push_back(architecture.name(kind));
  return listed(names, 12);
}

int toolkit_of(const FoundImage& image) {
  return image.toolkit > 0 ? image.toolkit : cuda_for_ptx(image.ptx_version);
}

/// Whatever the GPU.
std::optional<LoadVerdict> unlinked_verdict(const DeviceCode& code, const UnitList& units) {
  constexpr const char* kRemedy =
      "Link it with nvcc, with nvcc -dlink before another linker, or at run time with nvJitLink. "
      "In CMake, set CUDA_RESOLVE_DEVICE_SYMBOLS.";
  const auto is_lto = [](const FoundImage* image) { return image->kind == ImageKind::kLtoIr; };
  const ImageList images = images_of(
      code.awaits_device_link ? units_with_role(code, CodeUnit::Role::kRelocatable) : units);
  if (!images.empty() && std::ranges::all_of(images, is_lto)) {
    return LoadVerdict{false, "it has only LTO-IR, which is not yet linked",
                       "Link it with nvcc -dlto, or at run time with nvJitLink."};
  }
  const LoadVerdict relocatable{
      false, "its device code is relocatable (-rdc=true) and not yet linked", kRemedy};
  if (code.awaits_device_link) return relocatable;
  if (code.has_host_code) return std::nullopt;  // That may link what it needs as it runs.
  for (const FoundImage* image : images) {
    if (image->unresolved.empty()) continue;
    return LoadVerdict{false,
                       "it is not yet linked: nothing defines " + listed_symbols(image->unresolved),
                       kRemedy};
  }
  if (std::ranges::any_of(images, &FoundImage::is_relocatable)) return relocatable;
  return std::nullopt;
}

/// What a driver makes of the units on one GPU.
struct ImageChoice {
  ImageList images;
  UnitList lacking;
  bool relinks = false;
};

/// Where a linked unit has no cubin for the GPU, the driver links its inputs anew.
ImageList inputs_to_relink(const DeviceCode& code, const CodeUnit& linked, int gpu) {
  const UnitList inputs = units_with_role(code, CodeUnit::Role::kRelocatable);
  if (inputs.empty()) return {};
  const std::set<std::string> kernels = linked.kernels();
  const auto is_linked = [&](const std::string& name) { return kernels.contains(name); };
  ImageList images;
  bool is_theirs = false;
  for (const CodeUnit* input : inputs) {
    images.push_back(image_for(input->images, gpu));
    if (images.back() == nullptr) return {};
    is_theirs = is_theirs || std::ranges::any_of(input->kernels(), is_linked);
  }
  return is_theirs ? images : ImageList();
}

ImageChoice choose_images(const DeviceCode& code, const UnitList& units, int gpu) {
  ImageChoice choice;
  for (const CodeUnit* unit : units) {
    if (const FoundImage* image = image_for(unit->images, gpu)) {
      choice.images.push_back(image);
    } else if (const ImageList inputs = inputs_to_relink(code, *unit, gpu); !inputs.empty()) {
      choice.images.insert(choice.images.end(), inputs.begin(), inputs.end());
      choice.relinks = true;
    } else {
      choice.lacking.push_back(unit);
    }
  }
  return choice;
}

/// The rule that rules out the image that comes nearest.
std::string rule_against(const ImageList& images, int gpu) {
  const FoundImage* nearest = nullptr;
  for (const FoundImage* image : images) {
    if (image->kind == ImageKind::kLtoIr || image->architecture.number > gpu) continue;
    if (nearest == nullptr || nearest->architecture < image->architecture) nearest = image;
  }
  if (nearest == nullptr) return "no code runs on an older GPU than it was compiled for";
  const auto [number, suffix] = nearest->architecture;
  const std::string name = nearest->architecture.name(nearest->kind);
  if (suffix == 'a') return fmt::format("{} is for sm_{} alone", name, number);
  if (suffix == 'f') return fmt::format("{} is only for its own family", name);
  if (number / 10 == gpu / 10) {
    return fmt::format(
        "sm_{} is a Tegra, which shares no cubins with other GPUs, and there is no PTX",
        is_tegra(gpu) ? gpu : number);
  }
  return "a cubin runs only within its generation, and there is no PTX that the driver can compile "
         "for it";
}

std::string rebuilding_for(int gpu, const ImageList& images) {
  int toolkit = 0;
  for (const FoundImage* image : images) toolkit = std::max(toolkit, toolkit_of(*image));
  std::string compiler;
  if (toolkit >= 130 && gpu < 75) compiler = gpu < 50 ? " CUDA 11 or older and" : " CUDA 12 and";
  if (toolkit > 0 && toolkit < cuda_for_gpu(gpu))
    compiler = fmt::format(" CUDA {} or newer and", version_text(cuda_for_gpu(gpu)));
  return fmt::format(
      "with{1} -gencode arch=compute_{0},code=sm_{0}; in CMake, add {0} to "
      "CMAKE_CUDA_ARCHITECTURES.",
      gpu, compiler);
}

/// Libraries such as cuBLAS have extra kernels for particular GPUs, and launch them only there. The
/// signs: the rest is built for several generations, and the extras cannot be a slip, because they
/// have a suffix or because no one GPU would run them all.
bool are_for_other_gpus(const UnitList& lacking, const UnitList& units) {
  const auto spans_generations = [](const CodeUnit* unit) {
    std::set<int> generations;
    for (const FoundImage& image : unit->images) generations.insert(image.architecture.number / 10);
    return generations.size() >= 3;
  };
  const auto is_portable = [&](const CodeUnit* unit) {
    return spans_generations(unit) && std::ranges::find(lacking, unit) == lacking.end();
  };
  if (std::ranges::none_of(units, is_portable)) return false;
  const auto has_suffix = [](const FoundImage* image) {
    return image->architecture.suffix != '\0';
  };
  if (std::ranges::all_of(images_of(lacking), has_suffix)) return true;

  std::set<int> gpus;
  for (const FoundImage* image : images_of(units)) gpus.insert(image->architecture.number);
  return std::ranges::none_of(gpus, [&](int gpu) {
    return std::ranges::all_of(units,
                               [&](auto* it) { return image_for(it->images, gpu) != nullptr; });
  });
}

std::string gaps_text(const UnitList& lacking, std::size_t unit_count, int gpu) {
  std::vector<std::string> names;
  std::set<std::string> kernels;
  for (const CodeUnit* unit : lacking) {
    if (!unit->name.empty()) names.push_back(unit->name);
    kernels.merge(unit->kernels());
  }
  return fmt::format(
      "there is no code for sm_{} in {} of its {} translation units{}, only for {}, so {} cannot "
      "be launched",
      gpu, with_commas(lacking.size()), with_commas(unit_count),
      names.empty() ? "" : " (" + listed(names) + ")", targets_text(images_of(lacking)),
      listed_symbols({kernels.begin(), kernels.end()}));
}

LoadVerdict lacking_verdict(const UnitList& lacking, std::size_t unit_count, int gpu) {
  const ImageList images = images_of(lacking);
  if (lacking.size() < unit_count) {
    return {false, gaps_text(lacking, unit_count, gpu),
            "Compile every file " + rebuilding_for(gpu, images)};
  }
  return {false,
          fmt::format("it has no code for sm_{}, only for {}: {}", gpu, targets_text(images),
                      rule_against(images, gpu)),
          "Compile it " + rebuilding_for(gpu, images)};
}

struct DriverNeed {
  int cuda;
  std::string cause, other_way;
};

DriverNeed driver_need(const DeviceCode& code, const ImageList& chosen, int gpu) {
  DriverNeed most{cuda_for_gpu(gpu), fmt::format("the GPU is sm_{}", gpu), ""};
  const auto raise = [&](int cuda, const std::string& cause, const std::string& other_way) {
    if (cuda > most.cuda) most = {cuda, cause, other_way};
  };
  // The CUDA runtime has the same needs as the toolkit's cubins, whichever image is loaded.
  ImageList built = chosen;
  if (code.has_host_code)
    std::ranges::copy(images_of(units_with_role(code, CodeUnit::Role::kLoaded)),
                      std::back_inserter(built));
  for (const FoundImage* image : built) {
    // Since CUDA 11, any driver of the same major version will do.
    const int toolkit = toolkit_of(*image);
    raise(toolkit >= 110 ? toolkit / 10 * 10 : toolkit,
          "it was built with CUDA " + version_text(toolkit), ", or build it with an older toolkit");
  }
  for (const FoundImage* image : chosen) {
    raise(cuda_for_ptx(image->ptx_version),
          fmt::format("all that it has for sm_{} is PTX {}", gpu, version_text(image->ptx_version)),
          fmt::format(", or compile a cubin for sm_{}", gpu));
    if (image->is_zstd)
      raise(124, "its code is compressed with zstd", ", or build it with --compress-mode=none");
  }
  return most;
}

LoadVerdict driver_verdict(const ImageChoice& choice, const DriverNeed& need,
                           const Platform& platform, int gpu) {
  if (platform.cuda && *platform.cuda < need.cuda) {
    return {false,
            fmt::format("{}, which needs a driver for CUDA {}, and the driver is for CUDA {}",
                        need.cause, version_text(need.cuda), version_text(*platform.cuda)),
            fmt::format("Update the driver to one for {} or newer{}.", driver_text(need.cuda),
                        need.other_way),
            need.cuda};
  }
  ImageList cubins;
  ImageList ptx;
  for (const FoundImage* image : choice.images)
    (image->kind == ImageKind::kCubin ? cubins : ptx).push_back(image);
  if (!ptx.empty() && platform.jit_obstacle) {
    return {false,
            fmt::format("it has only PTX for sm_{}, and {}", gpu, platform.jit_obstacle->reason),
            fmt::format("{} Or compile it {}", platform.jit_obstacle->remedy,
                        rebuilding_for(gpu, ptx))};
  }
  std::vector<std::string> ways;
  if (!cubins.empty()) ways.push_back("the GPU runs its machine code for " + targets_text(cubins));
  if (!ptx.empty()) {
    ways.push_back(fmt::format("the driver {} its PTX for {} on first use (JIT)",
                               choice.relinks ? "compiles and links" : "compiles",
                               targets_text(ptx)));
  }
  return {true, fmt::format("{}", fmt::join(ways, ", and ")), "", need.cuda};
}

LoadVerdict verdict_on(const DeviceCode& code, const Platform& platform) {
  const UnitList units = units_that_matter(code);
  if (auto verdict = unlinked_verdict(code, units)) return *std::move(verdict);
  if (units.empty()) return {std::nullopt, "it has no device code"};
  if (!platform.gpu)
    return {std::nullopt, "no GPU was found here", "Name one with --arch, such as --arch sm_86."};

  const int gpu = *platform.gpu;
  const ImageChoice choice = choose_images(code, units, gpu);
  if (!choice.lacking.empty() && !are_for_other_gpus(choice.lacking, units))
    return lacking_verdict(choice.lacking, units.size(), gpu);
  LoadVerdict verdict =
      driver_verdict(choice, driver_need(code, choice.images, gpu), platform, gpu);
  if (!choice.lacking.empty()) {
    verdict.warnings.push_back(gaps_text(choice.lacking, units.size(), gpu) +
                               ". They seem to be meant for those GPUs alone.");
  }
  return verdict;
}

}  // namespace

LoadVerdict check_loading(const DeviceCode& code, const Platform& platform) {
  LoadVerdict verdict = verdict_on(code, platform);
  if (!code.stranded_stubs.empty()) {
    verdict.warnings.push_back(fmt::format(
        "it exports the host stub of {}, and has its own static CUDA runtime. A launch with "
        "<<<...>>> from outside the library does nothing, and may report no error. Launch from a "
        "function inside it, or link both sides with -cudart=shared (in CMake, "
        "CUDA_RUNTIME_LIBRARY Shared).",
        listed_symbols(code.stranded_stubs)));
  }
  return verdict;
}

}  // namespace spherelab
