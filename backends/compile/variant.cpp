#include "backends/compile/variant.h"

#include <set>

#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"
#include "support/text/shell.h"

namespace spherelab {
namespace {

using OptionValues = std::multimap<std::string, std::string, std::less<>>;

constexpr std::string_view kDefine = "define=";
constexpr std::string_view kFlag = "flag=";

std::string escaped(std::string_view value) {
  std::string text;
  for (const char c : value) text += c == ':' || c == ',' ? std::string{'\\', c} : std::string{c};
  return text;
}

std::string unescaped(std::string_view value) {
  std::string text;
  for (const char c : value) {
    if ((c == ':' || c == ',') && text.ends_with('\\')) text.pop_back();
    text += c;
  }
  return text;
}

/// Those that have one value, but for `math`.
std::vector<std::string_view> single_option_names() {
  std::vector<std::string_view> names = names_of(kFloatSwitches);
  names.insert(names.end(), {"specialize", "block", "maxregs", "lineinfo", "toolkit", "kernel",
                             "shader", "launch"});
  return names;
}

/// A flag that has an option of its own becomes that option, or the two would contradict each
/// other on the compiler's command line.
std::string without_needless_flag(const std::string& piece) {
  if (!piece.starts_with("flag=-")) return piece;
  if (piece.starts_with("flag=-D")) return "define=" + piece.substr(kFlag.size() + 2);
  const std::string flag = piece.substr(kFlag.size() + (piece.starts_with("flag=--") ? 2 : 1));
  const std::string name = flag.substr(0, flag.find_first_of("= "));
  const std::string value = name == flag ? "" : "=" + flag.substr(name.size() + 1);
  if (flag == "use_fast_math") return "math=intrinsics";
  if (flag == "lineinfo" || flag == "generate-line-info") return "lineinfo";
  if (name == "maxrregcount") return "maxregs" + value;
  return has_word(names_of(kFloatSwitches), name) ? name + value : piece;
}

OptionValues split_options(std::span<const std::string_view> pieces) {
  constexpr std::array<std::string_view, 3> kRepeatable{"define", "flag", "link"};
  constexpr std::array<std::string_view, 3> kSwitches{"specialize", "lineinfo", "intrinsics"};
  std::vector<std::string_view> known = single_option_names();
  known.insert(known.begin(), "math");
  known.insert(known.end(), kRepeatable.begin(), kRepeatable.end());
  OptionValues values;
  for (const std::string_view given : pieces) {
    const std::string piece = without_needless_flag(unescaped(given));
    const std::string name = piece.substr(0, piece.find('='));
    index_of_name("option", name, known);
    if (name == piece && !has_word(kSwitches, name))
      throw InputError("{0} needs a value, as in {0}=VALUE", name);
    if (values.contains(name) && !has_word(kRepeatable, name))
      throw InputError("{} is given twice", name);
    values.emplace(name, name == piece ? "true" : piece.substr(name.size() + 1));
  }
  return values;
}

std::vector<MathMode> all_modes() {
  std::vector<MathMode> modes(kMathModes.begin(), kMathModes.end());
  modes.push_back(kIntrinsicsMode);
  return modes;
}

BlockSize parse_block(std::string_view text) {
  constexpr std::uint32_t kMostThreads = 1024;
  constexpr std::uint32_t kWarp = 32;
  const auto [width, height] = parse_size(text, kMostThreads);
  if (width * height > kMostThreads || width * height % kWarp != 0) {
    throw InputError("a block must be whole warps of {} threads, and at most {}; {} has {}", kWarp,
                     kMostThreads, text, width * height);
  }
  return {width, height};
}

void add_define(KernelOptions& options, const std::string& text) {
  const std::string name = text.substr(0, text.find('='));
  const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  const std::string stem = name.substr(0, name.find('('));
  if (stem.empty() || std::isdigit(static_cast<unsigned char>(stem[0])) != 0 ||
      !std::ranges::all_of(stem, is_in_name))
    throw InputError("define needs a macro's name, as in define=DEPTH=4, not {}", in_quotes(text));
  if (!options.defines.emplace(name, name == text ? "1" : text.substr(name.size() + 1)).second)
    throw InputError("the macro {} is given twice", name);
}

void add_flag(KernelOptions& options, const std::string& text) {
  if (!text.starts_with('-'))
    throw InputError("flag needs a compiler's flag, as in flag=--restrict, not {}",
                     in_quotes(text));
  if (has_word(options.flags, text)) throw InputError("the flag {} is given twice", text);
  options.flags.push_back(text);
}

void add_path(KernelOptions& options, const std::string& name, const std::string& path) {
  if (name == "toolkit") {
    if (path.empty())
      throw InputError("toolkit needs a folder, as in toolkit=/usr/local/cuda-12.6");
    options.toolkit = path;
    return;
  }
  if (path.empty()) {
    throw InputError("{0} needs a file, as in {0}=mine.{1}", name,
                     name == "launch" ? "toml" : "cu");
  }
  if (name == "kernel") options.user.kernel = path;
  if (name == "shader") options.user.shader = path;
  if (name == "launch") options.user.launch = path;
  if (name == "link") options.user.links.push_back(path);
}

KernelOptions parse_options(const OptionValues& values) {
  constexpr Names<bool, 2> kTruth{"value", {"false", "true"}};
  KernelOptions options;
  // The mode goes first, so that a single switch refines it wherever it is written.
  if (const auto mode = values.find("math"); mode != values.end())
    options.math = named("math mode", mode->second, all_modes()).options;
  for (const auto& [name, value] : values) {
    if (has_word(names_of(kFloatSwitches), name)) {
      options.math.*named("option", name, kFloatSwitches).member = kTruth.parse(value);
    } else if (name == "specialize") {
      options.specialize = kTruth.parse(value);
    } else if (name == "lineinfo") {
      options.lineinfo = kTruth.parse(value);
    } else if (name == "block") {
      options.block = parse_block(value);
    } else if (name == "maxregs") {
      options.max_registers = parse_whole("maxregs", value, 24, 255);
    } else if (name == "define") {
      add_define(options, value);
    } else if (name == "flag") {
      add_flag(options, value);
    } else if (name != "math") {
      add_path(options, name, value);
    }
  }
  return options;
}

std::string math_options(const FloatOptions& math) {
  constexpr FloatOptions kStrict;
  for (const MathMode& mode : all_modes()) {
    if (mode.options == math) return math == kStrict ? "" : fmt::format(":math={}", mode.name);
  }
  std::string text;
  for (const auto& [option, member] : kFloatSwitches) {
    if (math.*member != kStrict.*member) text += fmt::format(":{}={}", option, math.*member);
  }
  return text;
}

/// The flags of `source` keep their order, so that moving them all gives `source` itself.
std::vector<std::string> with_flag_of(std::vector<std::string> flags, std::string_view flag,
                                      const std::vector<std::string>& source) {
  std::erase(flags, flag);
  const auto found = std::ranges::find(source, flag);
  if (found != source.end())
    flags.emplace(std::find_first_of(flags.begin(), flags.end(), found, source.end()), flag);
  return flags;
}

}  // namespace

std::string UserCode::macros() const {
  std::map<std::string, std::string> flags;
  for (const std::string& define : defines) {
    const std::string name = define.substr(0, define.find('='));
    flags[name] = shell_word("-D" + define + (name == define ? "=1" : ""));
  }
  std::string text;
  for (const auto& [name, flag] : flags) text += (text.empty() ? "" : " ") + flag;
  return text;
}

std::string Variant::name() const {
  std::string text =
      backend + (options.specialize ? ":specialize" : "") + math_options(options.math);
  const auto add = [&](std::string_view option, const std::string& value) {
    if (!value.empty()) text += fmt::format(":{}={}", option, escaped(value));
  };
  if (options.block)
    add("block", fmt::format("{}x{}", options.block->width, options.block->height));
  if (options.max_registers) add("maxregs", std::to_string(*options.max_registers));
  if (options.lineinfo) text += ":lineinfo";
  for (const auto& [macro, value] : options.defines)
    add("define", fmt::format("{}={}", macro, value));
  for (const std::string& flag : options.flags) add("flag", flag);
  add("toolkit", options.toolkit);
  add("kernel", options.user.kernel);
  add("shader", options.user.shader);
  add("launch", options.user.launch);
  for (const std::string& file : options.user.links) add("link", file);
  return text;
}

std::vector<std::string> differing_options(const KernelOptions& a, const KernelOptions& b) {
  std::vector<std::string> names;
  for (const std::string_view name : single_option_names()) names.emplace_back(name);
  names.emplace_back("link");
  std::set<std::string> repeated;
  for (const KernelOptions* side : {&a, &b}) {
    for (const auto& macro : side->defines) repeated.insert("define=" + macro.first);
    for (const std::string& flag : side->flags) {
      if (has_word(a.flags, flag) != has_word(b.flags, flag)) repeated.insert("flag=" + flag);
    }
  }
  names.insert(names.end(), repeated.begin(), repeated.end());
  std::erase_if(names, [&](const std::string& name) { return with_option_of(a, name, b) == a; });
  return names;
}

KernelOptions with_option_of(KernelOptions options, std::string_view name,
                             const KernelOptions& source) {
  const bool is_same_file = options.user.main_file() == source.user.main_file();
  if (name.starts_with(kDefine)) {
    const std::string macro(name.substr(kDefine.size()));
    options.defines.erase(macro);
    if (source.defines.contains(macro)) options.defines[macro] = source.defines.at(macro);
  } else if (name.starts_with(kFlag)) {
    options.flags = with_flag_of(options.flags, name.substr(kFlag.size()), source.flags);
  } else if (name == "specialize") {
    options.specialize = source.specialize;
  } else if (name == "lineinfo") {
    options.lineinfo = source.lineinfo;
  } else if (name == "toolkit") {
    options.toolkit = source.toolkit;
  } else if (name == "kernel" || name == "shader") {
    const auto file = name == "kernel" ? &UserCode::kernel : &UserCode::shader;
    if (options.user.*file != source.user.*file) options.user = source.user;
  } else if (name == "launch") {
    if (is_same_file) options.user.launch = source.user.launch;
  } else if (name == "link") {
    if (is_same_file) options.user.links = source.user.links;
  } else if (name == "block") {
    options.block = source.block;
  } else if (name == "maxregs") {
    options.max_registers = source.max_registers;
  } else {
    const auto member = named("option", name, kFloatSwitches).member;
    options.math.*member = source.math.*member;
  }
  return options;
}

std::vector<std::string_view> split_unescaped(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (const std::string_view piece : split(text, separator)) {
    if (!pieces.empty() && pieces.back().ends_with('\\')) {
      pieces.back() = {pieces.back().begin(), piece.end()};
    } else {
      pieces.push_back(piece);
    }
  }
  return pieces;
}

Variant parse_variant(std::string_view text) {
  const std::vector<std::string_view> pieces = split_unescaped(text, ':');
  return blame("variant " + in_quotes(text), [&] {
    return Variant{std::string(pieces[0]),
                   parse_options(split_options(std::span(pieces).subspan(1)))};
  });
}

}  // namespace spherelab
