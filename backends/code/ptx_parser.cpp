#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <filesystem>

#include "backends/code/ptx.h"

namespace spherelab {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

std::string without_comments(std::string text) {
  for (auto at = text.find_first_of("/\""); at < text.size(); at = text.find_first_of("/\"", at)) {
    const bool is_block = text.compare(at, 2, "/*") == 0;
    if (text[at] == '"') {
      at = std::min(text.find_first_of("\"\n", at + 1), text.size()) + 1;
    } else if (is_block || text.compare(at, 2, "//") == 0) {
      const std::size_t end = is_block ? std::min(text.find("*/", at + 2), text.size() - 2) + 2
                                       : std::min(text.find('\n', at), text.size());
      for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
    } else {
      ++at;
    }
  }
  return text;
}

void skip_blanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
}

std::string_view stripped(std::string_view text) {
  skip_blanks(text);
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

/// Takes what comes before the first of `ends` from `text`.
std::string_view take_until(std::string_view& text, std::string_view ends) {
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(taken.size());
  return taken;
}

/// The same, and drops the end too.
std::string_view take_through(std::string_view& text, std::string_view ends) {
  const std::string_view taken = take_until(text, ends);
  if (!text.empty()) text.remove_prefix(1);
  return taken;
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    if (const auto word = take_through(text, " \t\r\n,[]"); !word.empty()) words.push_back(word);
  }
  return words;
}

/// At the commas that are in no brackets.
std::vector<std::string_view> items_in(std::string_view text) {
  std::vector<std::string_view> items;
  int depth = 0;
  std::size_t begin = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : ',';
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (c != ',' || depth != 0) continue;
    if (const auto item = stripped(text.substr(begin, at - begin)); !item.empty())
      items.push_back(item);
    begin = at + 1;
  }
  return items;
}

/// 0 if it is none.
template <class Number = int>
Number leading_number(std::string_view word) {
  Number number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

/// Of such as `.param .align 4 .b8 name[12]` or `.global .u32 name = 4`.
PtxData data_in(std::string_view declaration) {
  PtxData data{{}, {}, 1, {}};
  for (const std::string_view word : words_in(take_through(declaration, "="))) {
    const bool is_type =
        word.size() > 2 && word[0] == '.' && word[1] != 'v' && leading_number(word.substr(2)) >= 8;
    if (is_type) {
      data.type = word.substr(1);
      data.bytes *= leading_number<std::size_t>(word.substr(2)) / 8;
    } else if (word == ".v2" || word == ".v4") {
      data.bytes *= leading_number<std::size_t>(word.substr(2));
    } else if (!data.name.empty()) {
      data.bytes *= leading_number<std::size_t>(word);
    } else if (word[0] != '.' && std::isdigit(static_cast<unsigned char>(word[0])) == 0) {
      data.name = word;
    }
  }
  data.initializer = stripped(declaration);
  return data;
}

/// Of the text after `.entry` or `.func`.
PtxFunction function_in(std::string_view header) {
  skip_blanks(header);
  if (header.starts_with(".attribute")) {
    take_through(header, ")");
    skip_blanks(header);
  }
  if (header.starts_with('(')) take_through(header, ")");  // What it returns.
  skip_blanks(header);
  PtxFunction function{take_until(header, "( \t\r\n")};
  skip_blanks(header);
  if (header.starts_with('(')) {
    for (const std::string_view item : items_in(take_through(header, ")").substr(1)))
      function.parameters.push_back(data_in(item));
  }
  bool is_in_bounds = false;
  for (const std::string_view word : words_in(header)) {
    if (word.starts_with('.')) {
      is_in_bounds = word == ".maxntid" || word == ".reqntid";
    } else if (is_in_bounds) {
      function.max_threads = function.max_threads.value_or(1) * leading_number<std::uint32_t>(word);
    }
  }
  return function;
}

/// Its C escapes are undone.
std::string file_name_in(std::string_view directive) {
  std::string name;
  take_through(directive, "\"");
  while (!directive.empty() && directive.front() != '"') {
    const bool is_escaped = directive.front() == '\\' && directive.size() > 1;
    if (is_escaped) directive.remove_prefix(1);
    unsigned char byte = 0;
    const std::string_view digits = directive.substr(0, is_escaped ? 3 : 0);
    const auto octal = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 8);
    const auto length = static_cast<std::size_t>(octal.ptr - digits.data());
    name += length > 0 ? static_cast<char>(byte) : directive.front();
    directive.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return std::filesystem::path(name).lexically_normal();
}

}  // namespace

class PtxParser {
 public:
  explicit PtxParser(Ptx& ptx) : ptx_(ptx), rest_(ptx.text()) {}

  void run() {
    for (skip_blanks(rest_); !rest_.empty(); skip_blanks(rest_)) {
      if (rest_.front() == '{' || rest_.front() == '}') {
        depth_ = std::max(depth_ + (rest_.front() == '{' ? 1 : -1), 0);
        if (depth_ == 0) open_ = nullptr;
        rest_.remove_prefix(1);
      } else if (!read_directive()) {
        depth_ == 0 ? read_declaration() : read_statement();
      }
    }
  }

 private:
  using Point = std::array<int, 3>;

  /// Those that have no semicolon.
  bool read_directive() {
    const std::string_view name = rest_.substr(0, rest_.find_first_of(kBlanks));
    if (name == ".section") {
      take_through(rest_, "}");
      return true;
    }
    if (name != ".loc" && name != ".file" && name != ".version" && name != ".target" &&
        name != ".address_size")
      return false;
    const std::string_view line = take_until(rest_, "\n");
    std::vector<std::string_view> words = words_in(line);
    words.resize(10);
    if (name == ".loc") read_location(words);
    if (name == ".file") ptx_.files_[leading_number(words[1])] = file_name_in(line);
    if (name == ".version") ptx_.version_ = words[1];
    if (name == ".target") ptx_.target_ = words[1];
    return true;
  }

  /// .loc FILE LINE COLUMN, function_name LABEL, inlined_at FILE LINE COLUMN
  void read_location(const std::vector<std::string_view>& words) {
    const auto point_at = [&](std::size_t first) {
      return Point{leading_number(words[first]), leading_number(words[first + 1]),
                   leading_number(words[first + 2])};
    };
    const Point point = point_at(1);
    if (words[6] != "inlined_at") {
      // After code that it has merged from several lines, the compiler gives line 0, and may then
      // return to an inlined line without saying so.
      if (point[1] == 0) return;
      if (const auto seen = latest_.find(point);
          seen != latest_.end() && seen->second >= first_location_) {
        location_ = seen->second;
        return;
      }
    }
    PtxLocation location{point[0], point[1], point[2]};
    if (words[6] == "inlined_at") {
      const Point call = point_at(7);
      if (!latest_.contains(call)) add_location(call, {call[0], call[1], call[2]});
      location.function = words[5];
      location.caller = latest_.at(call);
    }
    if (location.caller != 0 && location.line > 0) {
      auto& [first, last] =
          ptx_.inlined_lines_.try_emplace(location.function, location.line, 0).first->second;
      first = std::min(first, location.line);
      last = std::max(last, location.line);
    }
    add_location(point, location);
  }

  void add_location(const Point& point, const PtxLocation& location) {
    location_ = latest_[point] = ptx_.locations_.size();
    ptx_.locations_.push_back(location);
  }

  void read_declaration() {
    const bool is_initialised = rest_.substr(0, rest_.find_first_of(";{")).find('=') != rest_.npos;
    const std::string_view text = take_until(rest_, is_initialised ? ";" : ";{");
    const bool has_body = rest_.starts_with('{');
    if (rest_.starts_with(';')) rest_.remove_prefix(1);
    for (const std::string_view word : words_in(text.substr(0, text.find_first_of("(=")))) {
      if (word == ".global" || word == ".const") return ptx_.variables_.push_back(data_in(text));
      if (word != ".entry" && word != ".func") continue;
      PtxFunction function = function_in(text.substr(text.find(word) + word.size()));
      function.is_entry = word == ".entry";
      function.is_defined = has_body;
      return add_function(std::move(function));
    }
  }

  void add_function(PtxFunction function) {
    std::vector<PtxFunction>& functions = ptx_.functions_;
    const auto [known, is_new] = indices_.try_emplace(function.name, functions.size());
    if (is_new) functions.emplace_back();
    if (!is_new && !function.is_defined) return;
    PtxFunction& kept = functions[known->second] = std::move(function);
    open_ = kept.is_defined ? &kept : nullptr;
    location_ = 0;
    first_location_ = ptx_.locations_.size();
  }

  void read_statement() {
    std::string_view ahead = rest_;
    const std::string_view word = take_until(ahead, ":; \t\r\n");
    skip_blanks(ahead);
    if (!word.starts_with('.') && ahead.starts_with(':') && !ahead.starts_with("::")) {
      rest_ = ahead.substr(1);  // A label.
      return;
    }
    const char* const begin = rest_.data();
    std::string_view body = take_through(rest_, ";");
    if (body.starts_with('.') || open_ == nullptr) return;
    const std::string_view guard = body.starts_with('@') ? take_until(body, kBlanks) : "";
    skip_blanks(body);
    const std::string_view opcode = take_until(body, " \t\r\n({");
    open_->instructions.push_back(
        {{begin, rest_.data()}, guard, opcode, items_in(body), location_});
  }

  Ptx& ptx_;
  std::string_view rest_;
  int depth_ = 0;
  PtxFunction* open_ = nullptr;
  std::size_t location_ = 0;
  std::size_t first_location_ = 0;       ///< Of the open function.
  std::map<Point, std::size_t> latest_;  ///< An `inlined_at` means the last location there.
  std::map<std::string_view, std::size_t> indices_;
};

Ptx::Ptx(std::string text)
    : text_(std::make_shared<const std::string>(without_comments(std::move(text)))) {
  PtxParser(*this).run();
}

}  // namespace spherelab
