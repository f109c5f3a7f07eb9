#include "scenes/formats/npy_header.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "support/limits.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

template <class Number>
double load_as(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

struct NpyType {
  std::string_view code;
  double (*load)(const char*);
};

constexpr std::array<NpyType, 10> kNpyTypes{{{"f4", load_as<float>},
                                             {"f8", load_as<double>},
                                             {"i1", load_as<std::int8_t>},
                                             {"i2", load_as<std::int16_t>},
                                             {"i4", load_as<std::int32_t>},
                                             {"i8", load_as<std::int64_t>},
                                             {"u1", load_as<std::uint8_t>},
                                             {"u2", load_as<std::uint16_t>},
                                             {"u4", load_as<std::uint32_t>},
                                             {"u8", load_as<std::uint64_t>}}};

std::string next_header_bytes(ByteStream& bytes, std::size_t count) {
  std::string text(count, '\0');
  if (bytes.read(text) < count) throw CutShort("{}: the file ends within its header", bytes.name());
  return text;
}

/// The Python dictionary that describes the array.
std::string read_dictionary(ByteStream& bytes) {
  const std::string start = next_header_bytes(bytes, kNpyMagic.size() + 2);
  if (!start.starts_with(kNpyMagic)) throw InputError("{} is not a NumPy array file", bytes.name());
  const int version = static_cast<unsigned char>(start[kNpyMagic.size()]);
  if (version < 1 || version > 3) {
    throw InputError("{}: version {} of the .npy format is unknown", bytes.name(), version);
  }
  const std::string digits = next_header_bytes(bytes, version == 1 ? 2 : 4);
  std::size_t length = 0;
  for (std::size_t i = digits.size(); i-- > 0;) {
    length = length << 8 | static_cast<unsigned char>(digits[i]);
  }
  if (length > limits::kLineBytes) {
    throw InputError("{}: the header is longer than {} bytes", bytes.name(), limits::kLineBytes);
  }
  return next_header_bytes(bytes, length);
}

/// All that follows `key` and its colon.
std::string_view after_key(std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) throw InputError("the header has no {}", key);
  return trim(dictionary.substr(colon + 1));
}

void read_type(std::string_view value, NpyHeader& header) {
  if (value.starts_with('[') || value.size() < 2) {
    throw InputError("the array has named fields; save a plain one, as numpy.column_stack makes");
  }
  const std::string_view type = value.substr(1, value.find(value[0], 1) - 1);
  const auto* const known = std::ranges::find_if(
      kNpyTypes, [&](const NpyType& t) { return type.size() == 3 && type.ends_with(t.code); });
  if (known == kNpyTypes.end()) {
    throw InputError("the array's type is {}; convert it with astype(\"float32\")",
                     in_quotes(type));
  }
  header.load = known->load;
  header.item_size = static_cast<std::size_t>(type[2] - '0');
  header.is_floating = type[1] == 'f';
  header.is_swapped = type[0] == (std::endian::native == std::endian::little ? '>' : '<');
}

void read_shape(std::string_view value, NpyHeader& header) {
  if (!value.starts_with('(')) throw InputError("the header's shape is not a tuple");
  const std::string_view inside = value.substr(1, value.find(')') - 1);
  std::vector<std::size_t> sides;
  for (std::string_view side : split(inside, ',')) {
    side = trim(side.substr(0, side.find('L')));  // Python 2 marks long integers.
    if (!side.empty()) {
      sides.push_back(parse_whole("a side of the array", side, 0, limits::kSpheres));
    }
  }
  if (sides.size() == 2) sides.insert(sides.begin(), 1);
  if (sides.size() != 3 || sides[2] < 3 || sides[2] > limits::kColumns) {
    const bool is_sideways = sides.size() == 3 && (sides[1] == 3 || sides[1] == 4);
    throw InputError("the array's shape is {}; expected (N, 3), (N, 4), or frames of those{}",
                     in_quotes(value.substr(0, inside.size() + 2)),
                     is_sideways ? "; transpose it" : "");
  }
  if (sides[0] > limits::kFrames) {
    throw InputError("there are more than {} frames", limits::kFrames);
  }
  header.frames = sides[0];
  header.rows = sides[1];
  header.columns = sides[2];
}

}  // namespace

double NpyHeader::number_at(const char* bytes) const {
  if (!is_swapped) return load(bytes);
  std::array<char, 8> native{};
  std::reverse_copy(bytes, bytes + item_size, native.begin());
  return load(native.data());
}

NpyHeader read_npy_header(ByteStream& bytes) {
  const std::string dictionary = read_dictionary(bytes);
  NpyHeader header;
  blame(bytes.name(), [&] {
    read_type(after_key(dictionary, "descr"), header);
    read_shape(after_key(dictionary, "shape"), header);
    header.is_fortran_order = after_key(dictionary, "fortran_order").starts_with("True");
  });
  header.data_offset = bytes.position();
  return header;
}

}  // namespace spherelab
