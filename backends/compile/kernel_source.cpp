#include "backends/compile/kernel_source.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <set>
#include <utility>

#include "backends/compile/embedded.h"
#include "scenes/text/numbers.h"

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

std::string joined_source(const KernelOptions& options, LineMarks marks) {
  const std::string entry = fmt::format("kernels/{}.cu", entry_name(options));
  Joiner joiner(marks);
  joiner.add_file(entry);
  return joiner.text();
}

}  // namespace

std::string kernel_source(const KernelOptions& options, const SceneTraits& traits,
                          LineMarks marks) {
  return (options.specialize ? traits.definition() + "\n" : "") + joined_source(options, marks);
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
  return digest_of(joined_source(options, LineMarks::kWithout));
}

}  // namespace spherelab
