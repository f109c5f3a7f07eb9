#include "backends/code/image.h"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "backends/code/cubin.h"
#include "backends/code/fatbin.h"
#include "backends/code/ptx.h"
#include "backends/code/skim_ptx.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

KernelInfo kernel_of_ptx(const Ptx& ptx, const PtxFunction& entry,
                         const std::vector<std::string>& unresolved) {
  KernelInfo kernel;
  kernel.name = entry.name;
  kernel.max_threads = entry.max_threads;
  for (const PtxData& parameter : entry.parameters)
    kernel.parameter_sizes.push_back(static_cast<std::uint32_t>(parameter.bytes));

  if (ptx.calls_indirectly(entry)) kernel.unbounded_stack = UnboundedStack::kIndirectCalls;
  const auto is_alloca = [](const PtxInstruction& it) { return it.operation() == "alloca"; };
  for (const PtxFunction* function : ptx.reached_from(entry)) {
    if (has_word(unresolved, function->name)) kernel.unresolved.emplace_back(function->name);
    if (std::ranges::any_of(function->instructions, is_alloca))
      kernel.unbounded_stack = UnboundedStack::kDynamic;
  }
  if (ptx.recurses(entry)) kernel.unbounded_stack = UnboundedStack::kRecursion;
  return kernel;
}

ImageInfo read_ptx(std::string_view text) {
  ImageInfo info = ptx_origin(text);
  const Ptx ptx{std::string(text)};
  for (const std::string_view name : ptx.unresolved()) info.unresolved.emplace_back(name);
  for (const PtxFunction& function : ptx.functions()) {
    if (function.is_entry && function.is_defined)
      info.kernels.push_back(kernel_of_ptx(ptx, function, info.unresolved));
  }
  for (const PtxData& variable : ptx.variables())
    info.variables.push_back({std::string(variable.name), variable.bytes});
  return info;
}

}  // namespace

std::string image_in(std::string_view image, int gpu) {
  if (!is_fatbin(image)) return std::string(image);
  const std::vector<FatbinImage> images = read_fatbin(image);
  if (const FatbinImage* chosen = image_for(images, gpu)) return chosen->unpacked();
  std::vector<std::string> names;
  names.reserve(images.size());
  for (const FatbinImage& it : images) names.push_back(it.architecture.name(it.kind));
  throw InputError("it has no code for sm_{}; it has {}", gpu,
                   names.empty() ? "none at all" : fmt::format("{}", fmt::join(names, ", ")));
}

ImageInfo describe_image(std::string_view image) {
  return is_cubin(image) ? read_cubin(image) : read_ptx(image);
}

std::string demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return name;  // Or "f" would be "float".
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : name;
}

}  // namespace spherelab
