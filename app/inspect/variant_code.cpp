#include "app/inspect/variant_code.h"

#include "backends/code/cubin.h"
#include "backends/code/image.h"
#include "backends/code/skim_ptx.h"
#include "backends/compile/image_check.h"
#include "backends/compile/ptxas.h"
#include "backends/compile/toolkit.h"
#include "backends/compile/user_code.h"
#include "support/files/input_file.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

constexpr Architecture kUsualArchitecture{90};

/// A damaged file is a kernel that does not load.
template <class Read>
auto read_compiled(const std::string& name, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw BuildError(fmt::format("{}: {}", name, error.what()));
  }
}

ImageInfo origin_of_image(std::string_view image) {
  return is_cubin(image) ? skim_cubin(image) : ptx_origin(image);
}

int natural_gpu_of_fatbin(const std::vector<FatbinImage>& images) {
  if (image_for(images, kUsualArchitecture.number) != nullptr) return kUsualArchitecture.number;
  int newest = 0;
  for (const FatbinImage& image : images) {
    if (image.kind != ImageKind::kLtoIr) newest = std::max(newest, image.architecture.number);
  }
  return newest > 0 ? newest : kUsualArchitecture.number;
}

Architecture architecture_for_file(std::string_view file, std::optional<Architecture> asked) {
  std::string chosen;
  if (is_fatbin(file)) {
    chosen = image_in(file, asked ? asked->number : natural_gpu_of_fatbin(read_fatbin(file)));
    file = chosen;
  }
  const ImageInfo origin = origin_of_image(file);
  const Architecture own = origin.architecture;
  if (own.number == 0) throw InputError("it does not say which architecture it is for");
  if (asked && !suits(origin.kind, own, asked->number)) {
    throw InputError("it is for {}, which does not run on sm_{}", own.name(origin.kind),
                     asked->number);
  }
  if (asked) return {asked->number, own.suffix != '\0' ? own.suffix : asked->suffix};
  const bool is_portable = origin.kind == ImageKind::kPtx && own.suffix == '\0';
  return is_portable ? std::max(own, kUsualArchitecture) : own;
}

}  // namespace

VariantCode::VariantCode(const Registry& registry, Variant variant, const SceneTraits& traits,
                         std::optional<Architecture> architecture)
    : registry_(registry),
      variant_(std::move(variant)),
      traits_(traits),
      architecture_(architecture.value_or(kUsualArchitecture)) {
  const std::string& name = variant_.options.user.kernel;
  if (name.empty() || !is_compiled_kernel(name)) return;
  file_ = checked_image(name, read_whole_file(name));
  architecture_ = read_compiled(name, [&] { return architecture_for_file(file_, architecture); });
}

GpuCode VariantCode::ptx() const {
  if (file_.empty()) return emitted(CodeKind::kPtx, variant_);
  const std::string& name = variant_.options.user.kernel;
  std::string text = file_;
  if (is_fatbin(file_)) {
    std::vector<FatbinImage> images = read_fatbin(file_);
    std::erase_if(images, [](const FatbinImage& it) { return it.kind != ImageKind::kPtx; });
    if (const FatbinImage* image = image_for(images, architecture_.number))
      text = read_compiled(name, [&] { return image->unpacked(); });
  }
  if (is_fatbin(text) || is_cubin(text))
    throw InputError("{} has no PTX for {}; --emit sass shows its code", name,
                     architecture_.name());
  return code_of_file(std::move(text));
}

GpuCode VariantCode::cubin() const {
  if (file_.empty() && variant_.backend != "ptx") return emitted(CodeKind::kCubin, variant_);
  GpuCode code = file_.empty() ? ptx() : code_of_file(image_in(file_, architecture_.number));
  if (is_cubin(code.image)) return code;
  GpuCode assembled = assemble(code.image, file_.empty() ? "its PTX" : variant_.options.user.kernel,
                               target(CodeKind::kCubin), variant_.options);
  assembled.log.insert(0, code.log);
  assembled.compiler = code.compiler + (code.compiler.empty() ? "" : ", then ") +
                       skim_cubin(assembled.image).compiler;
  return assembled;
}

std::string VariantCode::ptx_with_lines() const {
  if (!file_.empty()) {
    const std::string image = image_in(file_, architecture_.number);
    return is_cubin(image) ? "" : image;
  }
  Variant lined = variant_;
  lined.options.lineinfo = true;
  // What was built in has no lines, so nvcc must compile it anew.
  if (const auto nvcc = find_toolkit_program("nvcc");
      nvcc && registry_.find(lined.backend).objection(lined.options)) {
    lined.options.toolkit = canonical(*nvcc).parent_path().parent_path();
  }
  const bool has_lines = !registry_.find(lined.backend).objection(lined.options);
  // A link gives no PTX unless all of it is LTO-IR.
  if (!lined.options.user.links.empty()) return emitted(CodeKind::kCubin, lined).ptx;
  return emitted(CodeKind::kPtx, has_lines ? lined : variant_).image;
}

GpuCode VariantCode::emitted(CodeKind kind, const Variant& variant) const {
  return registry_.backend_for(variant).emit(target(kind), variant.options, traits_);
}

GpuCode VariantCode::code_of_file(std::string image) const {
  const ImageInfo info =
      read_compiled(variant_.options.user.kernel, [&] { return describe_image(image); });
  return {std::move(image), "", "", info.compiler};
}

}  // namespace spherelab
