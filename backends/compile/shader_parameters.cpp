#include "backends/compile/shader_parameters.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "backends/compile/source_tokens.h"
#include "backends/compile/user_code.h"
#include "backends/launch/launch_file.h"
#include "support/files/input_file.h"
#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// Reads the arguments of one call of `parameter`.
class DeclarationReader {
 public:
  explicit DeclarationReader(std::span<const SourceToken> tokens) : rest_(tokens) {}

  ShaderParameter read() && {
    ShaderParameter declared{name(), 0.0, 0, 0};
    expect(",");
    declared.usual = value();
    expect(",");
    declared.least = number();
    expect(",");
    declared.most = number();
    expect(")");
    if (declared.least >= declared.most)
      throw InputError("the least of {} must be below its most", declared.name);
    require_in_range("the default of " + declared.name, declared.usual, declared);
    return declared;
  }

  static void require_in_range(const std::string& what, const ParameterValue& value,
                               const ShaderParameter& declared) {
    // As floats, which is what the shader gets and what a slider gives.
    const Vec3d parts = as_vector(value);
    for (const double part : {parts.x, parts.y, parts.z}) {
      if (const auto rounded = static_cast<float>(part);
          rounded < static_cast<float>(declared.least) ||
          rounded > static_cast<float>(declared.most))
        refuse_range(what, part, declared.least, declared.most);
    }
  }

 private:
  [[noreturn]] static void refuse() {
    throw InputError(
        "declare a parameter with a plain name and plain numbers, as in "
        R"(parameter("gloss", 0.5, 0, 1) or parameter("tint", vec3(1, 0.5, 0), 0, 1))");
  }

  std::string_view take() {
    if (rest_.empty()) refuse();
    return std::exchange(rest_, rest_.subspan(1)).front().text;
  }
  bool accept(std::string_view text) {
    const bool is_next = !rest_.empty() && rest_.front().text == text;
    if (is_next) take();
    return is_next;
  }
  void expect(std::string_view text) {
    if (!accept(text)) refuse();
  }

  std::string name() {
    const std::string_view literal = take();
    if (literal.size() < 3 || literal.front() != '"') refuse();
    const std::string_view word = literal.substr(1, literal.size() - 2);
    if (word.find_first_of("=,\\") != word.npos || trim(word) != word) refuse();
    return std::string(word);
  }

  double number() {
    const double sign = accept("-") ? -1 : 1;
    accept("+");
    const std::string_view literal = take();
    const auto size = to_number(literal.substr(0, literal.find_last_not_of("fFuU") + 1));
    if (!size || !(*size <= kernel::kLargestFloat)) refuse();
    return sign * *size;
  }

  ParameterValue value() {
    const bool is_glsl = accept("vec3");
    const bool is_named = is_glsl || accept("Vec3");
    const bool has_braces = accept("{");
    if (!is_named && !has_braces) return number();
    if (!has_braces) expect("(");
    const double first = number();
    Vec3d vector{first, first, first};
    if (!is_glsl || (!rest_.empty() && rest_.front().text == ",")) {
      expect(",");
      vector.y = number();
      expect(",");
      vector.z = number();
    }
    expect(has_braces ? "}" : ")");
    return vector;
  }

  std::span<const SourceToken> rest_;
};

void add_declarations(const std::string& path, std::vector<ShaderParameter>& all) {
  const std::string source = read_whole_file(path);
  const std::vector<SourceToken> tokens = source_tokens(source);
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    const bool is_member = tokens[i - 1].text == "." || tokens[i - 1].text == ">";
    if (!is_member || tokens[i].text != "parameter" || tokens[i + 1].text != "(") continue;
    const ShaderParameter declared = blame(fmt::format("{}:{}", path, tokens[i].line), [&] {
      return DeclarationReader(std::span(tokens).subspan(i + 2)).read();
    });
    if (!has_word(names_of(all), declared.name)) all.push_back(declared);
  }
}

void check_given(const std::string& name, const ParameterValue& value,
                 const std::vector<ShaderParameter>& all) {
  if (all.empty()) {
    throw InputError(
        R"(--param {0}: the shader has no parameters; declare one with point.parameter("{0}", DEFAULT, LEAST, MOST))",
        name);
  }
  blame("--param", [&] { named("parameter", name, all); });
  for (const ShaderParameter& declared : all) {
    if (declared.name != name) continue;
    if (std::holds_alternative<double>(declared.usual) && !std::holds_alternative<double>(value))
      throw InputError("--param {} takes one number, not three", name);
    DeclarationReader::require_in_range("--param " + name, value, declared);
  }
}

}  // namespace

std::vector<ShaderParameter> declared_parameters(const UserCode& code) {
  std::vector<ShaderParameter> all;
  if (code.shader.empty()) return all;
  for (const std::string& path : files_of(code).paths) {
    // A linked file may be compiled code.
    if (path.ends_with(".cu") || !has_word(code.links, path)) add_declarations(path, all);
  }
  return all;
}

std::optional<std::string> check_shader_settings(const RenderSettings& render,
                                                 const std::vector<NamedVariant>& variants) {
  std::vector<std::string_view> given;
  if (!render.parameters.empty()) given.emplace_back("--param");
  const auto passes_time = [](const NamedVariant& one) {
    const std::string& launch = one.variant.options.user.launch;
    return !launch.empty() && read_launch_file(launch).uses("time");
  };
  if (render.time != 0 && std::ranges::none_of(variants, passes_time)) given.emplace_back("--time");
  if (!render.texture.empty()) given.emplace_back("--texture");
  if (given.empty()) return std::nullopt;

  bool has_shader = false;
  std::vector<ShaderParameter> all;
  for (const NamedVariant& one : variants) {
    const UserCode& code = one.variant.options.user;
    has_shader = has_shader || !code.shader.empty();
    if (!render.parameters.empty())
      std::ranges::move(declared_parameters(code), std::back_inserter(all));
  }
  if (!has_shader) {
    return fmt::format("{} {} only for shaders, and there is no --shader",
                       fmt::join(given, " and "), given.size() == 1 ? "is" : "are");
  }
  for (const auto& [name, value] : render.parameters) check_given(name, value, all);
  return std::nullopt;
}

}  // namespace spherelab
