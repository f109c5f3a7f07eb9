#include "app/inspect/kernel_report.h"

#include <algorithm>

#include "app/inspect/wording.h"
#include "backends/code/image.h"
#include "backends/compile/entry_points.h"
#include "backends/compile/kernel_source.h"
#include "backends/compile/occupancy.h"
#include "backends/device/architecture.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

std::size_t heading_in_log(std::string_view log, const std::string& function, std::size_t from) {
  return log.find(fmt::format("Function properties for {}\n", function), from);
}

std::uint32_t spills_after(std::string_view log, std::size_t heading) {
  const std::size_t end = log.find(" bytes spill stores", heading);
  if (end == log.npos) return 0;
  const std::size_t begin = log.rfind(' ', end - 1) + 1;
  return static_cast<std::uint32_t>(to_number(log.substr(begin, end - begin)).value_or(0));
}

std::optional<std::uint32_t> spills_of(const KernelInfo& kernel, std::string_view log) {
  const std::size_t own = heading_in_log(log, kernel.name, 0);
  if (own == log.npos) return std::nullopt;
  std::uint32_t bytes = spills_after(log, own);
  for (const std::string& callee : kernel.callees) {
    // A kernel's own copy of a function is listed after it.
    const std::size_t copy = heading_in_log(log, callee, own);
    bytes += spills_after(log, copy != log.npos ? copy : heading_in_log(log, callee, 0));
  }
  return bytes;
}

/// Other entry points, such as one that sets up, may be meant for other blocks.
void check_launch_bounds(const std::vector<KernelInfo>& kernels, BlockSize block) {
  const auto is_exceeded = [&](const KernelInfo& kernel) {
    return kernel.max_threads && block.width * block.height > *kernel.max_threads;
  };
  for (const KernelInfo& kernel : kernels) {
    if (!is_exceeded(kernel)) continue;
    if (!kernel.name.starts_with(kGeneralEntry) && !std::ranges::all_of(kernels, is_exceeded)) continue;
    throw InputError(
        "block={}x{} has {} threads, but the __launch_bounds__ of {} allow {}; choose a smaller "
        "block, or raise the bounds",
        block.width, block.height, block.width * block.height, short_name(kernel.name),
        *kernel.max_threads);
  }
}

std::uint32_t block_threads_of(const KernelInfo& kernel, std::optional<BlockSize> asked, int gpu) {
  constexpr std::uint32_t kLargestBlock = 1024;
  const std::uint32_t most = std::clamp(kernel.max_threads.value_or(kLargestBlock), 1U, kLargestBlock);
  // Bounds are the best clue to the block of a kernel that someone else launches.
  if (!asked && kernel.max_threads && !kernel.name.starts_with(kGeneralEntry)) return most;
  const BlockSize block = asked.value_or(block_for(gpu, std::min(kernel.registers, 255U)));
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
    std::erase_if(info.kernels, [&](const auto& it) { return it.name != entry_point(report.pipeline); });
  }
  if (options.block) check_launch_bounds(info.kernels, *options.block);

  // A cubin does not record that a kernel calls alloca.
  const ImageInfo of_ptx = report.has_resources ? describe_image(code.ptx) : ImageInfo();
  std::ranges::sort(info.kernels, {}, &KernelInfo::name);
  for (const KernelInfo& kernel : info.kernels) {
    EntryReport& entry = report.entries.emplace_back(EntryReport{kernel});
    const auto twin = std::ranges::find(of_ptx.kernels, kernel.name, &KernelInfo::name);
    if (twin != of_ptx.kernels.end() && twin->unbounded_stack == UnboundedStack::kDynamic)
      entry.unbounded_stack = UnboundedStack::kDynamic;
    entry.spill_bytes = spills_of(kernel, code.log);
    if (report.has_resources && gpu >= kOldestArchitecture)
      entry.occupancy = occupancy_of(kernel, block_threads_of(kernel, options.block, gpu), gpu);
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
  const auto has_lines = [](const Ptx& ptx) { return ptx.text().find(".file") != std::string_view::npos; };
  CodeComparison comparison{count_instructions(ours), count_instructions(theirs),
                            has_lines(ours) && has_lines(theirs), {}};
  if (comparison.has_lines) comparison.lines = compare_lines(ours, theirs);
  return comparison;
}

}  // namespace spherelab
