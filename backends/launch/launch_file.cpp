#include "backends/launch/launch_file.h"

#include <cmath>

#include "scenes/load/toml_document.h"
#include "scenes/settings/overrides.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr Names<kernel::ChannelType, 4> kChannelTypeNames{"type of channel",
                                                          {"uchar", "ushort", "float", "double"}};

/// Of such as "uchar bgra".
kernel::PixelLayout parse_pixel_layout(std::string_view text) {
  const std::size_t space = std::min(text.find(' '), text.size());
  const std::string order = lower_case(trim(text.substr(space)));
  const auto place_of = [&](char letter) {
    const std::size_t at =
        order.find(letter != 'a' && order.find('y') != order.npos ? 'y' : letter);
    return at == order.npos ? kernel::PixelLayout::kAbsent : static_cast<std::uint32_t>(at);
  };
  std::string letters = order;
  std::erase(letters, 'x');
  std::ranges::sort(letters);
  if (letters != "bgr" && letters != "abgr" && letters != "y" && letters != "ay") {
    throw InputError(
        "it must be a type and its channels, such as \"float rgb\" or \"uchar bgra\"; x is a "
        "channel "
        "that is not used, and y is grey");
  }
  const kernel::ChannelType type = kChannelTypeNames.parse(text.substr(0, space));
  return {type,          static_cast<std::uint32_t>(order.size()),
          place_of('r'), place_of('g'),
          place_of('b'), place_of('a'),
          false,         type < kernel::ChannelType::kFloat ? kernel::ToneMap::kSrgb : 1};
}

/// Of a string or a number.
std::string text_in(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto number = node.value<double>()) return fmt::format("{}", *number);
  throw InputError("it must be a text in quotes, or a number");
}

class LaunchFileReader {
 public:
  explicit LaunchFileReader(const std::filesystem::path& path) : path_(path) {}

  LaunchFile read() && {
    const toml::table root = parse_document(path_);
    table_at(root,
             {"source", "heap", "picture", "buffers", "constants", "setup", "render", "teardown"});
    with_text(root, "source", [&](const std::string& text) { launch_.source = beside(text); });
    with_text(root, "heap", [&](const std::string& text) {
      launch_.heap_bytes = static_cast<std::size_t>(
          checked_range("its size", parse_number("its size", text), 1, 0x1p40));
    });
    read_picture(required(root, "picture"));
    if (const auto* buffers = root["buffers"].as_table()) {
      for (const auto& entry : *buffers) buffer_names_.emplace_back(entry.first.str());
    }
    launch_.buffers = contents_under(root, "buffers");
    launch_.setup = calls_under(root, "setup");
    launch_.teardown = calls_under(root, "teardown");
    launch_.used_in_setup = launch_.used;
    launch_.constants = contents_under(root, "constants");
    if (!launch_.setup.empty()) launch_.used_in_setup = launch_.used;  // Its kernels may read them.
    launch_.render = calls_under(root, "render");
    if (launch_.render.empty())
      throw InputError("{} needs [render], with the kernel that draws the picture", path_.string());
    return std::move(launch_);
  }

 private:
  std::string place(const toml::source_region& region) const {
    return fmt::format("{}:{}", path_.string(), region.begin.line);
  }
  std::string place(const toml::node& node) const { return place(node.source()); }

  std::string beside(const std::string& name) const { return path_.parent_path() / name; }

  const toml::node& required(const toml::table& table, std::string_view key) const {
    if (const toml::node* node = table.get(key)) return *node;
    throw InputError("{}: {} is missing", place(table), key);
  }

  const toml::table& table_at(const toml::node& node,
                              const std::vector<std::string_view>& keys) const {
    const toml::table* table = node.as_table();
    if (table == nullptr)
      throw InputError("{}: expected a table with {}", place(node), either_of(keys));
    for (const auto& entry : *table)
      blame(place(entry.first.source()), [&] { index_of_name("key", entry.first.str(), keys); });
    return *table;
  }

  void with_text(const toml::table& table, std::string_view key,
                 const std::function<void(const std::string&)>& use) const {
    if (const toml::node* node = table.get(key))
      blame(fmt::format("{}: {}", place(*node), key), [&] { use(text_in(*node)); });
  }

  /// A list's items, or else the node itself.
  static std::vector<const toml::node*> items_of(const toml::node* node) {
    if (node == nullptr) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> items;
    for (const toml::node& item : *node->as_array()) items.push_back(&item);
    return items;
  }

  void note_use(const Variables& named, bool has_sphere) {
    for (const Variable* variable : named) {
      if (variable->of == Variable::Of::kSphere && !has_sphere)
        throw InputError("{} is a sphere's, so only each_sphere has it", variable->name);
      launch_.used.insert(variable);
    }
  }

  Count count_at(const toml::node& node, std::string_view key) {
    const std::string where = fmt::format("{}: {}", place(node), key);
    return blame(where, [&] {
      Variables named;
      const std::vector<Formula> formulas = parse_formulas(text_in(node), named);
      if (formulas.size() > 1 || formulas[0].is_vector) throw InputError("it must be one number");
      note_use(named, false);
      return Count{formulas[0], where};
    });
  }

  Record record_at(const toml::node& node, bool has_sphere) {
    if (node.is_array()) {
      Record members;
      for (const toml::node* item : items_of(&node)) members.append(record_at(*item, has_sphere));
      if (members.size() == 0) throw InputError("{}: a struct needs a member", place(node));
      return members;
    }
    return blame(place(node), [&] {
      const std::string text(trim(text_in(node)));
      if (text == "null") return Record::of_pointer("");
      if (has_word(buffer_names_, text)) return Record::of_pointer(text);
      if (text.find_first_of(" \t") == text.npos) {
        throw InputError("{} is neither a buffer ({}) nor a type and a value, such as \"int {}\"",
                         in_quotes(text), either_of(buffer_names_), text);
      }
      Variables named;
      Record record = Record::of_numbers(text, named);
      note_use(named, has_sphere);
      return record;
    });
  }

  void read_picture(const toml::node& node) {
    const toml::table& table = table_at(node, {"pixel", "origin", "transfer", "divide_by", "size"});
    kernel::PixelLayout& pixels = launch_.pixels;
    required(table, "pixel");
    with_text(table, "pixel", [&](const std::string& text) { pixels = parse_pixel_layout(text); });
    with_text(table, "origin", [&](const std::string& text) {
      pixels.is_bottom_up = Names<bool, 2>{"origin", {"top", "bottom"}}.parse(text);
    });
    with_text(table, "transfer", [&](const std::string& text) {
      pixels.gamma = static_cast<float>(parse_flags({{"transfer", text}}).over({}).display.gamma);
    });
    with_text(table, "size", [&](const std::string& text) {
      launch_.size = parse_size(text, limits::kImageSide);
    });
    if (const toml::node* divisor = table.get("divide_by"))
      launch_.divisor = count_at(*divisor, "divide_by");
    launch_.used.clear();  // Nothing is set up from that.
  }

  std::vector<Contents> contents_under(const toml::table& root, std::string_view key) {
    std::vector<Contents> all;
    if (!root.contains(key)) return all;
    if (!root[key].is_table())
      throw InputError("{}: begin each with [{}.NAME]", place(*root.get(key)), key);
    const std::vector<std::string_view> kinds{"bytes", "file", "values", "each_sphere"};
    for (const auto& entry : *root[key].as_table()) {
      const toml::table& table = table_at(entry.second, kinds);
      Contents contents{std::string(entry.first.str()), place(entry.first.source())};
      if (table.size() != 1)
        throw InputError("{}: {} needs one of {}", contents.place, contents.name, either_of(kinds));
      if (key == "buffers" && (contents.name == LaunchFile::kPicture || contents.name == "null"))
        throw InputError("{}: the name {} is taken", contents.place, contents.name);
      if (const toml::node* bytes = table.get("bytes")) contents.zeros = count_at(*bytes, "bytes");
      with_text(table, "file", [&](const std::string& text) { contents.file = beside(text); });
      contents.is_for_each_sphere = table.contains("each_sphere");
      if (const auto* values = table.get(contents.is_for_each_sphere ? "each_sphere" : "values"))
        contents.record = record_at(*values, contents.is_for_each_sphere);
      all.push_back(std::move(contents));
    }
    return all;
  }

  std::vector<const toml::node*> axes_at(const toml::table& table, std::string_view key) const {
    std::vector<const toml::node*> axes = items_of(table.get(key));
    if (table.contains(key) && (axes.empty() || axes.size() > 3))
      throw InputError("{}: {} has one to three sizes", place(*table.get(key)), key);
    return axes;
  }

  std::vector<KernelCall> calls_under(const toml::table& root, std::string_view key) {
    std::vector<KernelCall> calls;
    for (const toml::node* node : items_of(root.get(key))) {
      calls.push_back(
          call_at(table_at(*node, {"kernel", "arguments", "threads", "grid", "block", "shared"})));
    }
    return calls;
  }

  KernelCall call_at(const toml::table& table) {
    KernelCall call{"", place(required(table, "kernel"))};
    with_text(table, "kernel", [&](const std::string& text) { call.kernel = text; });
    for (const toml::node* argument : items_of(table.get("arguments")))
      call.arguments.push_back(record_at(*argument, false));
    call.counts_blocks = table.contains("grid");
    if (call.counts_blocks == table.contains("threads") ||
        (call.counts_blocks && !table.contains("block"))) {
      throw InputError(
          R"({}: {} needs either threads, such as ["width", "height"] or 1, or else grid and block)",
          call.place, call.kernel);
    }
    const std::string_view key = call.counts_blocks ? "grid" : "threads";
    for (const toml::node* axis : axes_at(table, key)) call.extent.push_back(count_at(*axis, key));
    std::size_t axis = 0;
    for (const toml::node* side : axes_at(table, "block")) {
      if (!call.block) call.block = {1, 1, 1};
      call.block->at(axis++) =
          blame(place(*side), [&] { return parse_whole("block", text_in(*side), 1, 1024); });
    }
    if (const toml::node* shared = table.get("shared"))
      call.shared_bytes = count_at(*shared, "shared");
    return call;
  }

  std::filesystem::path path_;
  std::vector<std::string_view> buffer_names_{LaunchFile::kPicture};
  LaunchFile launch_;
};

}  // namespace

std::uint64_t Count::of(const FormulaScope& scope, std::uint64_t least, std::uint64_t most) const {
  const double number = formula.value(scope)[0];
  if (number >= static_cast<double>(least) && number <= static_cast<double>(most) &&
      number == std::floor(number))
    return static_cast<std::uint64_t>(number);
  throw InputError("{} gives {}, which is no whole number from {} to {}{}", place, number, least,
                   most, number == std::floor(number) ? "" : "; floor() or ceil() makes it whole");
}

Dim3 KernelCall::block_under(std::optional<Dim3> asked) const {
  const bool is_flat = extent.size() == 1;
  if (!asked) return block.value_or(is_flat ? Dim3{64, 1, 1} : Dim3{8, 8, 1});
  if (counts_blocks)
    throw InputError("{}: block= would not fit this grid; give threads in its place", place);
  return is_flat ? Dim3{threads_in(*asked), 1, 1} : *asked;
}

CallShape KernelCall::shape_for(const FormulaScope& scope, Dim3 threads) const {
  constexpr Dim3 kMostBlocks{INT32_MAX, UINT16_MAX, UINT16_MAX};
  CallShape shape{
      {1, 1, 1},
      threads,
      static_cast<std::uint32_t>(shared_bytes ? shared_bytes->of(scope, 0, INT32_MAX) : 0)};
  for (std::size_t axis = 0; axis < extent.size(); ++axis) {
    const std::uint64_t unit = counts_blocks ? 1 : threads[axis];
    const std::uint64_t count = extent[axis].of(scope, 1, kMostBlocks[axis] * unit);
    shape.grid[axis] = static_cast<std::uint32_t>((count - 1) / unit + 1);
    // So `threads = 1` is one thread, and not a block of them.
    if (!block && count < unit) shape.block[axis] = static_cast<std::uint32_t>(count);
  }
  return shape;
}

LaunchFile read_launch_file(const std::filesystem::path& path) {
  return LaunchFileReader(path).read();
}

}  // namespace spherelab
