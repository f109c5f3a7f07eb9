#include "app/cli/manual.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/help.h"
#include "backends/registry/registry.h"
#include "scenes/builtins/builtins.h"
#include "support/build_config.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";  // So that a leading dot is no request.
  for (const char c : text) escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : std::string{c};
  return escaped;
}

std::string roff_item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}.\n", roff(term), roff(meaning));
}

std::string roff_flags(const FlagGroup& group) {
  std::string text;
  for (const Flag& flag : group.flags) text += roff_item(spelling_of(flag), flag.help);
  return text;
}

bool is_same(const FlagGroup& a, const FlagGroup& b) {
  return a.title == b.title && roff_flags(a) == roff_flags(b);
}

/// The words that a flag's value may be, as far as its placeholder tells.
std::vector<std::string_view> values_of(const Flag& flag, const Registry& registry) {
  if (flag.placeholder.starts_with("VARIANT")) return registry.names();
  if (flag.placeholder.starts_with("AXIS")) return {"x", "y", "z", "-x", "-y", "-z"};
  std::vector<std::string_view> words = split(flag.placeholder, '|');
  std::erase_if(words, [](std::string_view word) { return word != lower_case(word); });
  return words;
}

std::string completion_case(const Subcommand& command) {
  const Registry registry = Registry::standard();
  std::string flags;
  std::string cases;
  for (const FlagGroup& group : command.groups) {
    for (const Flag& flag : group.flags) {
      flags += " --" + flag.name;
      if (flag.placeholder.empty()) continue;
      cases += fmt::format("        --{}{}) words='{}' ;;\n", flag.name,
                           flag.letter != 0 ? std::string{'|', '-', flag.letter} : "",
                           fmt::join(values_of(flag, registry), " "));
    }
  }
  std::string scenes;
  for (const std::string_view name : builtin_names()) {
    if (command.most_operands > 0 && name.find(':') == name.npos)
      scenes += fmt::format(" {}", name);
  }
  return fmt::format(R"(    {})
      case $previous in
{}        *) if [[ $word == -* ]]; then words='{}'; elif [[ -n $word ]]; then words='{}'; fi ;;
      esac ;;
)",
                     command.name, cases, flags, scenes);
}

}  // namespace

std::string man_page(std::span<const Subcommand> commands) {
  std::string text = fmt::format(
      ".TH SPHERELAB 1 \"\" \"spherelab {}\"\n.SH NAME\nspherelab \\- ray trace spheres, with the "
      "same bits on every backend\n"
      ".SH SYNOPSIS\n\\fBspherelab\\fR \\fICOMMAND\\fR [\\fIFLAGS\\fR]\n.SH DESCRIPTION\n",
      build::kVersion);
  for (const auto& [word, meaning] : glossary()) text += roff_item(word, meaning);

  std::vector<const FlagGroup*> told;
  for (const Subcommand& command : commands) {
    if (command.is_internal()) continue;
    text += fmt::format(".SH \"spherelab {} {}\"\n{}.\n", command.name, command.operands,
                        roff(command.summary));
    for (const FlagGroup& group : command.groups) {
      const bool is_told =
          std::ranges::any_of(told, [&](const FlagGroup* other) { return is_same(*other, group); });
      text += fmt::format(".SS {}\n{}", group.title, is_told ? "As above.\n" : roff_flags(group));
      told.push_back(&group);
    }
    text += ".SS Examples\n";
    for (const Example& example : command.examples)
      text += roff_item(fmt::format("spherelab {}", example.command_line), example.effect);
  }
  text +=
      ".SH ENVIRONMENT\n" +
      roff_item("SPHERELAB_CACHE_DIR", "Where compiled kernels are kept; nowhere, if it is empty") +
      roff_item("SPHERELAB_OIDN",
                "The only Open Image Denoise to use: its library, or its folder") +
      roff_item("SPHERELAB_PLUGINS", "Plugins to load, with colons between them") +
      roff_item("SPHERELAB_TOOLKIT", "The only CUDA Toolkit to use");
  text += ".SH \"EXIT STATUS\"\n";
  for (std::size_t code = 0; code < kExitCodeMeanings.size(); ++code)
    text += roff_item(std::to_string(code), kExitCodeMeanings[code]);
  return text + ".SH \"SEE ALSO\"\nThe manual in share/doc/spherelab/docs.\n";
}

std::string completion_script(std::span<const Subcommand> commands, std::string_view shell) {
  constexpr std::array<std::string_view, 2> kShells{"bash", "zsh"};
  const bool is_zsh = index_of_name("shell", shell, kShells) == 1;
  std::string names;
  std::string cases;
  for (const Subcommand& command : commands) {
    if (command.is_internal()) continue;
    names += fmt::format("{} ", command.name);
    cases += completion_case(command);
  }
  std::string function = fmt::format(R"script(_spherelab_words() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words= before=
  # Bash parts --flag=value at the equals sign, and zsh does not.
  if [[ $word == = ]]; then word=; elif [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
  if [[ $word == --*=* ]]; then previous=${{word%%=*}} before=${{word%%=*}}= word=${{word#*=}}; fi
  if [[ $previous == --backend && $word == *,* ]]; then before+=${{word%,*}}, word=${{word##*,}}; fi
  case ${{COMP_WORDS[1]}} in
{}  esac
  ((COMP_CWORD > 1)) || words='{}--help --version'
  COMPREPLY=()
  local match
  for match in $(compgen -W "$words" -- "$word"); do COMPREPLY+=("$before$match"); done
}}
complete -o default -F _spherelab_words spherelab
)script",
                                     cases, names);
  if (!is_zsh) return function;
  // zsh runs this file as the first completion, which must then go on to the real one.
  return "#compdef spherelab\nautoload -U +X bashcompinit && bashcompinit\n" + function +
         "_bash_complete -o default -F _spherelab_words\n";
}

}  // namespace spherelab
