#include "backends/compile/shader_prelude.h"

#include <fmt/core.h>

#include <set>
#include <span>

#include "backends/compile/source_tokens.h"
#include "backends/compile/user_code.h"
#include "support/files/input_file.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr std::string_view kLibraryTypes = "vec2 vec3 vec4 mat2 mat3";
constexpr std::string_view kLibraryFunctions =
    "trace sin cos tan asin acos atan sinh cosh tanh exp exp2 sqrt log log2 floor ceil round trunc "
    "abs sign fract inversesqrt radians degrees pow mod min max step clamp mix smoothstep dot "
    "length distance normalize faceforward reflect refract cross swizzle yx xy xz yz zw xyz yzx "
    "zxy "
    "operator+ operator- operator* operator/ operator+= operator-= operator*= operator/=";

bool is_among(std::string_view token, std::string_view words) {
  return has_word(split(words, ' '), token);
}

/// Follows the brackets of a source, to tell what lies in a namespace and not in a function, a
/// class or a list.
class ScopeTracker {
 public:
  bool is_in_namespace() const { return depth_ == 0; }

  void pass(std::string_view token) {
    if (token == "(" || token == "[" || (token == "{" && (depth_ > 0 || !opens_namespace_)))
      ++depth_;
    if ((token == ")" || token == "]" || token == "}") && depth_ > 0) --depth_;
    // A plain enumeration's names also belong to the scope around it.
    if (token == "namespace" || token == "enum" || token == "\"C\"") opens_namespace_ = true;
    if (token == "class" || token.find_first_of(";{(") == 0) opens_namespace_ = false;
  }

 private:
  int depth_ = 0;
  bool opens_namespace_ = false;
};

/// Whether the word at `i`, which is in a namespace, is being declared.
bool is_declarator(std::span<const SourceToken> tokens, std::size_t i) {
  const auto before = [&](std::size_t by) { return i >= by ? tokens[i - by].text : ";"; };
  if (!is_among(tokens[i + 1].text, "( = ; { } [ , :")) return false;
  if (before(1) == ":") return before(2) == ":";  // A using-declaration, and not a base class.
  if (before(1) == ">") return before(2) != "-";  // And not a trailing return type.
  if (is_among(before(1), "& * , { }")) return true;
  return i > 0 && tokens[i - 1].is_word() && !is_among(before(1), "public operator");
}

struct OwnNames {
  std::set<std::string, std::less<>> declared;  ///< In some namespace.
  std::set<std::string, std::less<>> uncalled;  ///< Used, at least once, other than in a call.

  void add(std::string_view source) {
    std::vector<SourceToken> tokens = source_tokens(source);
    std::erase_if(tokens, [](const SourceToken& token) { return token.is_in_directive; });
    ScopeTracker scope;
    for (std::size_t i = 0; i + 1 < tokens.size(); scope.pass(tokens[i++].text)) {
      if (!tokens[i].is_word() || (i > 0 && tokens[i - 1].text == ".")) continue;
      if (scope.is_in_namespace() && is_declarator(tokens, i)) declared.emplace(tokens[i].text);
      if (tokens[i + 1].text != "(") uncalled.emplace(tokens[i].text);
    }
  }
};

}  // namespace

std::string shader_prelude(const UserCode& code) {
  OwnNames own;
  const UserCode unlinked{"", code.shader, {}, code.include_folders};
  for (const std::string& path : files_of(unlinked).paths) own.add(read_whole_file(path));
  std::string text = "#include \"kernels/shader_library.h\"\n";
  const auto offer = [&](std::string_view name) {
    text += fmt::format("using spherelab::glsl::{};\n", name);
  };
  for (const std::string_view type : split(kLibraryTypes, ' ')) {
    if (!own.declared.contains(type)) offer(type);
  }
  // A shader's function overloads the library's and wins, unless it is passed on by its name.
  for (const std::string_view function : split(kLibraryFunctions, ' ')) {
    if (!own.declared.contains(function) || !own.uncalled.contains(function)) offer(function);
  }
  return text;
}

}  // namespace spherelab
