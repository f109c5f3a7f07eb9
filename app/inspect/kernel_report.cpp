#include "app/inspect/kernel_report.h"

#include <algorithm>
#include <map>

#include "app/inspect/wording.h"
#include "backends/code/image.h"
#include "backends/compile/entry_points.h"
#include "backends/compile/kernel_source.h"
#include "backends/compile/occupancy.h"
#include "backends/device/architecture.h"
#include "backends/launch/signatures.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

std::size_t heading_in_log(std::string_view log, const std::string& function, std::size_t from) {
  return log.find(fmt::format("Function properties for {}\n", function), from);
}

std::uint32_t figure_after(std::string_view log, std::size_t heading, std::string_view unit) {
  const std::size_t end = log.find(unit, heading);
  if (end == log.npos) return 0;
  const std::size_t begin = log.rfind(' ', end - 1) + 1;
  return static_cast<std::uint32_t>(to_number(log.substr(begin, end - begin)).value_or(0));
}

/// A cubin has neither the spills, nor the frames of functions that recurse.
void add_figures_of_log(std::string_view log, EntryReport& entry) {
  constexpr std::string_view kSpills = " bytes spill stores", kFrame = " bytes stack frame";
  const std::size_t own = heading_in_log(log, entry.name, 0);
  if (own == log.npos) return;
  std::uint32_t spills = figure_after(log, own, kSpills);
  for (const std::string& callee : entry.callees) {
    // A kernel's own copy of a function is listed after it.
    std::size_t heading = heading_in_log(log, callee, own);
    if (heading == log.npos) heading = heading_in_log(log, callee, 0);
    spills += figure_after(log, heading, kSpills);
    entry.stack_bytes = std::max(
        entry.stack_bytes, figure_after(log, own, kFrame) + figure_after(log, heading, kFrame));
  }
  entry.spill_bytes = spills;
}

/// The threads in a block, by the names of the kernels for which someone has chosen that.
using ChosenBlocks = std::map<std::string, std::uint32_t>;

ChosenBlocks blocks_of_launch(const LaunchFile& launch, std::optional<BlockSize> asked) {
  ChosenBlocks blocks;
  for (const std::vector<KernelCall>* calls : {&launch.setup, &launch.teardown, &launch.render}) {
    for (const KernelCall& call : *calls) {
      const bool is_asked = asked && calls == &launch.render;
      blocks[call.kernel] = threads_in(call.block_under(
          is_asked ? std::optional(Dim3{asked->width, asked->height, 1}) : std::nullopt));
    }
  }
  return blocks;
}

/// Also checks a launch file against the kernels' parameters.
ChosenBlocks chosen_blocks(const ImageInfo& info, const std::string& ptx,
                           const KernelOptions& options) {
  if (!options.user.launch.empty()) {
    return blocks_of_launch(matched_to(info, Ptx(ptx), read_launch_file(options.user.launch)),
                            options.block);
  }
  ChosenBlocks blocks;
  if (!options.block) return blocks;
  const auto renders = [](const KernelInfo& it) { return it.name.starts_with(kGeneralEntry); };
  for (const KernelInfo& kernel : info.kernels) {
    if (renders(kernel) || std::ranges::none_of(info.kernels, renders))
      blocks[kernel.name] = options.block->width * options.block->height;
  }
  return blocks;
}

std::uint32_t block_threads_of(const KernelInfo& kernel, const ChosenBlocks& blocks, int gpu) {
  constexpr std::uint32_t kLargestBlock = 1024;
  const std::uint32_t most =
      std::clamp(kernel.max_threads.value_or(kLargestBlock), 1U, kLargestBlock);
  if (const auto chosen = blocks.find(kernel.name); chosen != blocks.end()) {
    if (chosen->second <= most) return chosen->second;
    throw InputError("a block of {} threads is too large for {}: {} allow {}; choose a smaller one",
                     chosen->second, short_name(kernel.name),
                     kernel.max_threads ? "its __launch_bounds__" : "GPUs", most);
  }
  // Bounds are the best clue to the block of a kernel that someone else launches.
  if (kernel.max_threads && !kernel.name.starts_with(kGeneralEntry)) return most;
  const BlockSize block = block_for(gpu, std::min(kernel.registers, 255U));
  return std::min(block.width * block.height, most);
}

std::optional<bool> has_doubles(const GpuCode& code, ImageKind kind) {
  const std::string& ptx = kind == ImageKind::kPtx ? code.image : code.ptx;
  if (!ptx.empty()) return count_instructions(Ptx(ptx)).double_precision > 0;
  return code.log.empty() ? std::nullopt : std::optional(resources_in(code.log).uses_doubles);
}

}  // namespace

KernelReport report_on(const VariantCode& source, const GpuCode& code) {
  ImageInfo info = describe_image(code.image);
  const int gpu = source.architecture().number;
  const KernelOptions options = tuned_for(source.variant().options, source.traits(), gpu);
  KernelReport report{source.variant().name(), source.architecture()};
  report.compiler = code.compiler;
  report.has_resources = info.kind == ImageKind::kCubin;
  report.is_relocatable = info.is_relocatable;
  report.unresolved = info.unresolved;
  report.uses_doubles = has_doubles(code, info.kind);
  if (builds_pipeline(options, source.traits())) {
    report.pipeline = source.traits().pipeline();
    std::erase_if(info.kernels,
                  [&](const auto& it) { return it.name != entry_point(report.pipeline); });
  }
  const ChosenBlocks blocks = chosen_blocks(info, code.ptx, options);

  // A cubin does not record that a kernel calls alloca.
  const ImageInfo of_ptx = report.has_resources ? describe_image(code.ptx) : ImageInfo();
  std::ranges::sort(info.kernels, {}, &KernelInfo::name);
  for (const KernelInfo& kernel : info.kernels) {
    EntryReport& entry = report.entries.emplace_back(EntryReport{kernel});
    const auto twin = std::ranges::find(of_ptx.kernels, kernel.name, &KernelInfo::name);
    if (twin != of_ptx.kernels.end() && twin->unbounded_stack == UnboundedStack::kDynamic)
      entry.unbounded_stack = UnboundedStack::kDynamic;
    add_figures_of_log(code.log, entry);
    const std::uint32_t threads = block_threads_of(kernel, blocks, gpu);
    if (report.has_resources && gpu >= kOldestArchitecture)
      entry.occupancy = occupancy_of(kernel, threads, gpu);
  }
  return report;
}

std::vector<DoubleLine> double_lines_of(const VariantCode& source) {
  std::vector<DoubleLine> lines;
  for (const auto& [where, counts] : count_by_line(Ptx(source.ptx_with_lines()))) {
    if (counts.double_precision > 0) lines.push_back({where, counts.double_precision});
  }
  std::ranges::stable_sort(lines, std::greater(), &DoubleLine::instructions);
  return lines;
}

std::optional<CodeComparison> compare_code(const VariantCode& first, const VariantCode& second) {
  const Ptx ours(first.ptx_with_lines());
  const Ptx theirs(second.ptx_with_lines());
  if (ours.text().empty() || theirs.text().empty()) return std::nullopt;
  const auto has_lines = [](const Ptx& ptx) {
    return ptx.text().find(".file") != std::string_view::npos;
  };
  CodeComparison comparison{count_instructions(ours),
                            count_instructions(theirs),
                            has_lines(ours) && has_lines(theirs),
                            {}};
  if (comparison.has_lines) comparison.lines = compare_lines(ours, theirs);
  return comparison;
}

}  // namespace spherelab
