#include "backends/code/cubin.h"

#include <algorithm>
#include <map>

#include "backends/code/bytes.h"
#include "backends/code/cubin_calls.h"

namespace spherelab {
namespace {

using ElfSymbols = std::vector<ElfFile::Symbol>;

/// A record of the .nv.info or .nv.compat sections.
struct CubinAttribute {
  enum Name : std::uint8_t {
    kMaxThreads = 0x05,
    kArchitectureSpecific = 0x09,  ///< In .nv.compat.
    kRequiredBlock = 0x10,
    kFrameSize = 0x11,
    kStackSize = 0x12,
    kParameter = 0x17,
    kRegisters = 0x2F,
    kLargeParameter = 0x45,
  };

  std::uint8_t name;
  std::string_view value;

  std::uint32_t word(std::size_t index) const { return value_at<std::uint32_t>(value, 4 * index); }
};

std::vector<CubinAttribute> cubin_attributes(std::string_view section) {
  struct Header {
    std::uint8_t format, name;
    std::uint16_t size;  ///< Or the value itself.
  };
  constexpr std::uint8_t kSized = 4;
  std::vector<CubinAttribute> attributes;
  for (std::size_t at = 0; at < section.size();) {
    const auto header = value_at<Header>(section, at);
    at += sizeof header;
    const bool is_sized = header.format == kSized;
    attributes.push_back(
        {header.name, is_sized ? bytes_at(section, at, header.size) : section.substr(at - 2, 2)});
    if (is_sized) at += header.size;
  }
  return attributes;
}

/// What follows a note's header and the name "NVIDIA Corp".
constexpr std::size_t kNoteBody = sizeof(Elf64_Nhdr) + 12;

/// The tool that wrote the file: its name, release and command line.
void read_tool_note(std::string_view note, ImageInfo& info) {
  struct Tool {
    std::uint32_t version, file, name, release, branch, arguments;
  };
  const auto tool = value_at<Tool>(note, kNoteBody);
  const auto text = [&](std::uint64_t at) { return string_at(note, kNoteBody + sizeof tool + at); };
  const std::string_view release = text(tool.release);
  info.compiler = fmt::format("{} {}", text(tool.name), release.substr(release.rfind('V') + 1));
  // Nothing else tells sm_100f from sm_100, which the same GPUs run.
  if (text(tool.arguments).find(info.architecture.name() + "f") != std::string_view::npos)
    info.architecture.suffix = 'f';
  if (tool.version >= 100) info.toolkit = static_cast<int>(tool.version);  // Before CUDA 13.
}

void read_origin(const ElfFile& cubin, ImageInfo& info) {
  constexpr int kAbiOfBlackwell = 8;
  const Elf64_Ehdr& header = cubin.header();
  const bool is_old = header.e_ident[EI_ABIVERSION] < kAbiOfBlackwell;
  info.architecture.number = static_cast<int>(header.e_flags >> (is_old ? 0 : 8) & 0xFF);
  if ((header.e_flags & (is_old ? 0x800 : 0x8)) != 0) info.architecture.suffix = 'a';
  for (const CubinAttribute& attribute : cubin_attributes(cubin.contents(".nv.compat"))) {
    if (attribute.name == CubinAttribute::kArchitectureSpecific &&
        attribute.value.starts_with('\1'))
      info.architecture.suffix = 'a';
  }
  info.is_relocatable = header.e_type == ET_REL;

  if (is_old && header.e_version > EV_CURRENT) {
    info.toolkit = static_cast<std::uint16_t>(header.e_version);
    info.compiler = fmt::format("ptxas {}.{}", info.toolkit / 10, info.toolkit % 10);
  }
  if (const auto note = cubin.contents(".note.nv.cuinfo"); !note.empty())
    info.toolkit = value_at<std::uint16_t>(note, kNoteBody + 4);
  if (const auto note = cubin.contents(".note.nv.tkinfo"); !note.empty())
    read_tool_note(note, info);
}

bool is_kernel_symbol(const ElfFile::Symbol& symbol) {
  constexpr int kEntry = 0x10;
  return symbol.is_function() && symbol.is_defined() && (symbol.st_other & kEntry) != 0;
}

bool is_unresolved_symbol(const ElfFile::Symbol& symbol) {
  return symbol.is_function() && !symbol.is_defined() && !is_system_call(symbol.name);
}

ImageInfo outline_of_cubin(const ElfFile& cubin, const ElfSymbols& symbols) {
  if (cubin.header().e_machine != EM_CUDA) throw InputError("it is host code, and not a cubin");
  ImageInfo info;
  read_origin(cubin, info);
  for (const ElfFile::Symbol& symbol : symbols) {
    if (is_kernel_symbol(symbol)) info.kernels.emplace_back().name = symbol.name;
    if (is_unresolved_symbol(symbol)) info.unresolved.emplace_back(symbol.name);
  }
  return info;
}

void read_signature(const ElfFile& cubin, KernelInfo& kernel) {
  std::map<std::uint16_t, std::uint32_t> sizes;
  for (const CubinAttribute& it : cubin_attributes(cubin.contents(".nv.info." + kernel.name))) {
    const auto ordinal = [&] { return value_at<std::uint16_t>(it.value, 4); };
    if (it.name == CubinAttribute::kParameter) sizes[ordinal()] = it.word(2) >> 18;
    if (it.name == CubinAttribute::kLargeParameter) sizes[ordinal()] = it.word(2) & 0xFFFF;
    if (it.name == CubinAttribute::kMaxThreads || it.name == CubinAttribute::kRequiredBlock)
      kernel.max_threads = it.word(0) * it.word(1) * it.word(2);
  }
  for (const auto& [ordinal, size] : sizes) kernel.parameter_sizes.push_back(size);
}

std::uint32_t static_shared_bytes(const ElfFile& cubin, const ImageInfo& info,
                                  const std::string& kernel) {
  const ElfFile::Section* section = cubin.section(".nv.shared." + kernel);
  if (section == nullptr) return 0;
  // From sm_90, linking puts the driver's own kilobyte in front.
  const std::uint64_t reserved = info.architecture.number >= 90 && !info.is_relocatable ? 1024 : 0;
  return static_cast<std::uint32_t>(section->sh_size - std::min(section->sh_size, reserved));
}

/// A kernel's own copy of a function is called $KERNEL$FUNCTION.
std::string_view name_of_callee(std::string_view symbol) {
  return symbol.starts_with('$') ? symbol.substr(symbol.find('$', 1) + 1) : symbol;
}

struct FunctionNeeds {
  std::uint32_t registers = 0, stack_bytes = 0;
  bool has_unknown_stack = false;
};

/// By the index of each function's symbol.
std::map<std::size_t, FunctionNeeds> needs_of_functions(const ElfFile& cubin) {
  std::map<std::size_t, FunctionNeeds> functions;
  for (const CubinAttribute& it : cubin_attributes(cubin.contents(".nv.info"))) {
    if (it.name == CubinAttribute::kRegisters) functions[it.word(0)].registers = it.word(1);
    if (it.name != CubinAttribute::kFrameSize && it.name != CubinAttribute::kStackSize) continue;
    FunctionNeeds& needs = functions[it.word(0)];
    if (it.word(1) == UINT32_MAX) {
      needs.has_unknown_stack = true;
    } else {
      needs.stack_bytes = std::max(needs.stack_bytes, it.word(1));
    }
  }
  return functions;
}

std::vector<VariableInfo> variables_of_cubin(const ElfFile& cubin, const ElfSymbols& symbols) {
  std::vector<VariableInfo> variables;
  for (const ElfFile::Symbol& symbol : symbols) {
    if (symbol.st_size == 0 || symbol.st_shndx >= cubin.sections().size()) continue;
    const std::string_view section = cubin.sections()[symbol.st_shndx].name;
    if (section == ".nv.constant3" || section.starts_with(".nv.global"))
      variables.push_back({std::string(symbol.name), symbol.st_size});
  }
  return variables;
}

}  // namespace

bool is_cubin(std::string_view bytes) {
  return is_elf(bytes) && bytes.size() >= sizeof(Elf64_Ehdr) &&
         value_at<Elf64_Ehdr>(bytes, 0).e_machine == EM_CUDA;
}

std::uint64_t cubin_size(std::string_view bytes) {
  const auto header = value_at<Elf64_Ehdr>(bytes, 0);
  return std::max({std::uint64_t{sizeof header},
                   header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize,
                   header.e_phoff + std::uint64_t{header.e_phnum} * header.e_phentsize});
}

ImageInfo skim_cubin(std::string_view bytes) {
  const ElfFile cubin(bytes);
  return outline_of_cubin(cubin, cubin.symbols(SHT_SYMTAB));
}

ImageInfo read_cubin(std::string_view bytes) {
  const ElfFile cubin(bytes);
  const ElfSymbols symbols = cubin.symbols(SHT_SYMTAB);
  ImageInfo info = outline_of_cubin(cubin, symbols);
  info.variables = variables_of_cubin(cubin, symbols);
  const CallGraph calls = calls_in_cubin(cubin, symbols, info.architecture.number);
  std::map<std::size_t, FunctionNeeds> needs = needs_of_functions(cubin);

  auto next = info.kernels.begin();
  for (std::size_t index = 0; index < symbols.size(); ++index) {
    if (!is_kernel_symbol(symbols[index])) continue;
    KernelInfo& kernel = *next++;
    read_signature(cubin, kernel);
    kernel.shared_bytes = static_shared_bytes(cubin, info, kernel.name);
    kernel.stack_bytes = needs[index].stack_bytes;
    for (const std::size_t callee : calls.reached_from(index)) {
      kernel.registers = std::max(kernel.registers, needs[callee].registers);
      if (callee != index) kernel.callees.emplace_back(name_of_callee(symbols[callee].name));
      if (is_unresolved_symbol(symbols[callee]))
        kernel.unresolved.emplace_back(symbols[callee].name);
    }
    kernel.unbounded_stack = calls.cycle_from(index);
    if (!kernel.unbounded_stack && needs[index].has_unknown_stack)
      kernel.unbounded_stack = UnboundedStack::kDynamic;
  }
  return info;
}

}  // namespace spherelab
