#include "backends/compile/variant.h"

#include <map>
#include <vector>

#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"
#include "support/text/shell.h"

namespace spherelab {
namespace {

using OptionValues = std::map<std::string_view, std::string_view>;

OptionValues split_options(std::span<const std::string_view> pieces) {
  std::vector<std::string_view> known = single_option_names();
  known.insert(known.begin(), "math");
  OptionValues values;
  for (const std::string_view piece : pieces) {
    const std::string_view name = piece.substr(0, piece.find('='));
    index_of_name("option", name, known);
    if (name == piece && name != "specialize" && name != "lineinfo") {
      throw InputError("{0} needs a value, as in {0}=VALUE", name);
    }
    if (!values.emplace(name, name == piece ? "true" : piece.substr(name.size() + 1)).second) {
      throw InputError("{} is given twice", name);
    }
  }
  return values;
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

KernelOptions parse_options(const OptionValues& values) {
  KernelOptions options;
  // The mode goes first, so that a single switch refines it wherever it is written.
  if (values.contains("math")) {
    options.math = named("math mode", values.at("math"), kMathModes).options;
  }
  constexpr Names<bool, 2> kTruth{"value", {"false", "true"}};
  for (const auto& [name, member] : kFloatSwitches) {
    if (values.contains(name)) options.math.*member = kTruth.parse(values.at(name));
  }
  if (values.contains("specialize")) options.specialize = kTruth.parse(values.at("specialize"));
  if (values.contains("lineinfo")) options.lineinfo = kTruth.parse(values.at("lineinfo"));
  for (const auto& [name, path] :
       {std::pair("kernel", &options.user.kernel), {"shader", &options.user.shader}}) {
    if (!values.contains(name)) continue;
    *path = values.at(name);
    if (path->empty()) throw InputError("{0} needs a file, as in {0}=mine.cu", name);
  }
  if (values.contains("block")) options.block = parse_block(values.at("block"));
  if (values.contains("maxregs")) {
    options.max_registers = parse_whole("maxregs", values.at("maxregs"), 24, 255);
  }
  return options;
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
  constexpr FloatOptions kStrict;
  std::string text = backend + (options.specialize ? ":specialize" : "");
  if (const auto mode = mode_name(options.math)) {
    if (options.math != kStrict) text += fmt::format(":math={}", *mode);
  } else {
    for (const auto& [option, member] : kFloatSwitches) {
      const bool value = options.math.*member;
      if (value != kStrict.*member) text += fmt::format(":{}={}", option, value);
    }
  }
  if (options.block)
    text += fmt::format(":block={}x{}", options.block->width, options.block->height);
  if (options.max_registers) text += fmt::format(":maxregs={}", *options.max_registers);
  if (options.lineinfo) text += ":lineinfo";
  if (!options.user.kernel.empty()) text += ":kernel=" + options.user.kernel;
  if (!options.user.shader.empty()) text += ":shader=" + options.user.shader;
  return text;
}

std::vector<std::string_view> single_option_names() {
  std::vector<std::string_view> names = names_of(kFloatSwitches);
  names.insert(names.end(), {"specialize", "block", "maxregs", "lineinfo", "kernel", "shader"});
  return names;
}

KernelOptions with_option_of(KernelOptions options, std::string_view name,
                             const KernelOptions& source) {
  if (name == "specialize") {
    options.specialize = source.specialize;
  } else if (name == "lineinfo") {
    options.lineinfo = source.lineinfo;
  } else if (name == "kernel" || name == "shader") {
    const auto file = name == "kernel" ? &UserCode::kernel : &UserCode::shader;
    if (options.user.*file != source.user.*file) options.user = source.user;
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

Variant parse_variant(std::string_view text) {
  const std::vector<std::string_view> pieces = split(text, ':');
  return blame("variant " + in_quotes(text), [&] {
    return Variant{std::string(pieces[0]),
                   parse_options(split_options(std::span(pieces).subspan(1)))};
  });
}

}  // namespace spherelab
