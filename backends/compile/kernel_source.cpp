#include "backends/compile/kernel_source.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <set>
#include <utility>

#include "backends/compile/embedded.h"
#include "backends/compile/entry_points.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

class Joiner {
 public:
  explicit Joiner(LineMarks marks) : marks_(marks) {}

  void add_file(std::string_view name) {
    if (!added_.insert(name).second) return;
    std::size_t number = 0;
    bool needs_mark = true;
    for (const std::string_view line : split(embedded_file(name), '\n')) {
      ++number;
      if (line.starts_with("#include \"")) {
        add_file(split(line, '"')[1]);
        needs_mark = true;
      } else if (line == "#pragma once" || (needs_mark && line.empty())) {
        needs_mark = true;
      } else {
        if (std::exchange(needs_mark, false)) mark(name, number);
        text_.append(line).push_back('\n');
      }
    }
  }

  const std::string& text() const { return text_; }

 private:
  void mark(std::string_view name, std::size_t number) {
    text_ += marks_ == LineMarks::kWith ? fmt::format("#line {} \"{}\"\n", number, name)
                                        : fmt::format("// ---- {} ----\n\n", name);
  }

  LineMarks marks_;
  std::set<std::string_view> added_;
  std::string text_;
};

constexpr std::string_view kPipelinesFile = "kernels/pipelines.cu";

std::string general_file(const KernelOptions& options) {
  return fmt::format("kernels/{}.cu", entry_name(options));
}

std::string joined(std::initializer_list<std::string_view> files, LineMarks marks) {
  Joiner joiner(marks);
  for (const std::string_view file : files) joiner.add_file(file);
  return joiner.text();
}

}  // namespace

std::string kernel_source(const KernelOptions& options, const SceneTraits& traits,
                          LineMarks marks) {
  if (builds_pipeline(options, traits)) {
    return macro_definitions(options) + (options.records ? "#define SPHERELAB_RECORDS\n" : "") +
           joined({kPipelinesFile}, marks) + entry_source(options, traits);
  }
  return macro_definitions(options) + (options.specialize ? traits.definition() + "\n" : "") +
         joined({general_file(options)}, marks);
}

std::string macro_definitions(const KernelOptions& options) {
  std::map<std::string, std::string> macros;
  for (const std::string& define : options.user.defines) {
    const std::string name = define.substr(0, define.find('='));
    macros[name] = name == define ? "1" : define.substr(name.size() + 1);
  }
  for (const auto& [name, value] : options.defines) macros[name] = value;
  std::string text;
  for (const auto& [name, value] : macros) text += fmt::format("#define {} {}\n", name, value);
  return text;
}

bool builds_pipeline(const KernelOptions& options, const SceneTraits& traits) {
  return !options.specialize && options.user.kernel.empty() && traits.pipeline();
}

std::string entry_source(const KernelOptions& options, const SceneTraits& traits) {
  const auto pipeline = options.user.shader.empty() ? traits.pipeline() : traits.shaded_pipeline();
  return fmt::format(R"(#line 1 "the entry point"
namespace spherelab::kernel::pipelines {{ __device__ void {1}(const RenderParams&); }}
extern "C" __global__ void {0}(const __grid_constant__ spherelab::kernel::RenderParams params) {{
  spherelab::kernel::pipelines::{1}(params);
}}
)",
                     entry_point(traits.pipeline()), pipeline.value_or("general"));
}

std::string digest_of(std::string_view text) {
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

std::string headers_digest() {
  std::string all;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.ends_with(".h")) all += file.bytes;
  }
  return digest_of(all);
}

std::string source_digest(const KernelOptions& options) {
  return digest_of(joined({general_file(options), kPipelinesFile}, LineMarks::kWithout));
}

}  // namespace spherelab
