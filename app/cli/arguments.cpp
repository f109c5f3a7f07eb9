#include "app/cli/arguments.h"

#include <algorithm>
#include <deque>
// std::regex recurses for every character, and a long argument overflows the stack.
#define CXXOPTS_NO_REGEX
#include <cxxopts.hpp>

#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

/// Everything is declared as text: cxxopts lets numbers overflow and ignores what trails them.
cxxopts::ParseResult parse(std::span<const Flag> flags, std::span<const std::string> words) {
  cxxopts::Options options("spherelab");
  options.allow_unrecognised_options();
  for (const Flag& flag : flags) {
    const auto text = cxxopts::value<std::string>();
    if (flag.placeholder.empty()) text->implicit_value("true");
    options.add_options()(flag.letter != 0 ? std::string{flag.letter, ','} + flag.name : flag.name,
                          flag.help, text);
  }
  std::deque<std::string> parted;
  std::vector<const char*> pointers{"spherelab"};
  for (const std::string& word : words) {
    // cxxopts does not take a value that is joined to its letter, as in -DNAME=1.
    const auto is_joined = [&](const Flag& flag) {
      return word.size() > 2 && word[0] == '-' && word[1] == flag.letter &&
             !flag.placeholder.empty();
    };
    const auto joined = std::ranges::find_if(flags, is_joined);
    pointers.push_back(
        joined == flags.end()
            ? word.c_str()
            : parted.emplace_back("--" + joined->name + "=" + word.substr(2)).c_str());
  }
  try {
    return options.parse(static_cast<int>(pointers.size()), pointers.data());
  } catch (const std::exception&) {
    // With text for values and unknown flags let through, nothing else can go wrong.
    throw InputError("{} needs a value", words.back());
  }
}

void check_value(const Flag& flag, const std::string& value) {
  if (value.empty() || value.starts_with("--")) throw InputError("--{} needs a value", flag.name);
  if (flag.placeholder.empty() && value != "true" && value != "false") {
    throw InputError("--{} is a switch, so it cannot be {}", flag.name, in_quotes(value));
  }
}

[[noreturn]] void refuse_flag(std::span<const Flag> flags, std::string_view word) {
  std::vector<std::string> spellings;
  for (const Flag& flag : flags) spellings.push_back("--" + flag.name);
  const std::vector<std::string_view> choices(spellings.begin(), spellings.end());
  throw InputError("{}", unknown_name("flag", word.substr(0, word.find('=')), choices));
}

std::string note_on_repeat(const Flag& flag, const std::string& last) {
  std::string note =
      fmt::format("--{} is given more than once, and only the last counts: {}", flag.name, last);
  if (flag.name == "kernel" || flag.name == "shader" || flag.name == "launch")
    note += fmt::format("\nTo compare two, write --backend=auto:{0}=A,auto:{0}=B", flag.name);
  if (flag.name == "kernel") note += "; to join them, use --link";
  return note;
}

}  // namespace

bool Flag::is_repeatable() const {
  return lower_case(help).find("may be repeated") != std::string::npos ||
         placeholder.starts_with("VARIANT,");
}

Arguments::Arguments(std::span<const Flag> flags, std::span<const std::string> words)
    : words_(words.begin(), words.end()) {
  const auto end_of_flags = std::ranges::find(words, "--");
  const cxxopts::ParseResult parsed = parse(flags, {words.begin(), end_of_flags});
  for (const cxxopts::KeyValue& given : parsed.arguments()) {
    check_value(named("flag", given.key(), flags), given.value());
    values_[given.key()].push_back(given.value());
  }
  for (const Flag& flag : flags) {
    const std::vector<std::string> all = values(flag.name);
    if (!flag.is_repeatable() && std::ranges::adjacent_find(all, std::not_equal_to()) != all.end())
      notes_.push_back(note_on_repeat(flag, all.back()));
  }
  for (const std::string& word : parsed.unmatched()) {
    if (word.starts_with('-') && word != "-") refuse_flag(flags, word);
    operands_.push_back(word);
  }
  if (end_of_flags != words.end()) operands_.insert(operands_.end(), end_of_flags + 1, words.end());
}

std::optional<std::string> Arguments::value(const std::string& flag) const {
  const std::vector<std::string> all = values(flag);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::vector<std::string> Arguments::flags_given() const {
  std::vector<std::string> names;
  for (const auto& entry : values_) names.push_back(entry.first);
  return names;
}

std::vector<std::string> Arguments::values(const std::string& flag) const {
  const auto found = values_.find(flag);
  return found != values_.end() ? found->second : std::vector<std::string>{};
}

}  // namespace spherelab
