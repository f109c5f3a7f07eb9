#include "backends/launch/record.h"

#include <bit>
#include <cctype>
#include <cmath>
#include <cstring>
#include <limits>

#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

template <class T>
constexpr Record::Type type_called(std::string_view name) {
  using Limits = std::numeric_limits<T>;
  // Formulas are doubles, which skip whole numbers past this.
  constexpr double kMostExact = Limits::is_integer ? 0x1p53 : HUGE_VAL;
  return {name, Limits::is_integer ? ValueKind::kInteger : ValueKind::kFloating, sizeof(T),
          std::max(static_cast<double>(Limits::lowest()), -kMostExact),
          std::min(static_cast<double>(Limits::max()), kMostExact)};
}

constexpr std::array kNumberTypes{type_called<bool>("bool"),
                                  type_called<std::int8_t>("char"),
                                  type_called<std::uint8_t>("uchar"),
                                  type_called<std::int16_t>("short"),
                                  type_called<std::uint16_t>("ushort"),
                                  type_called<std::int32_t>("int"),
                                  type_called<std::uint32_t>("uint"),
                                  type_called<std::uint32_t>("unsigned"),
                                  type_called<std::int64_t>("long"),
                                  type_called<std::uint64_t>("ulong"),
                                  type_called<std::uint64_t>("size_t"),
                                  type_called<float>("float"),
                                  type_called<double>("double")};

constexpr Record::Type kPointerType{"pointer", ValueKind::kPointer, sizeof(std::uint64_t), 0, 0};

/// C++'s other names for those types, each before any that it begins with.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kTypeAliases{
    {{"unsigned long long ", "ulong "},
     {"unsigned long ", "ulong "},
     {"unsigned int ", "uint "},
     {"unsigned short ", "ushort "},
     {"unsigned char ", "uchar "},
     {"long long ", "long "},
     {"int8_t ", "char "},
     {"uint8_t ", "uchar "},
     {"int16_t ", "short "},
     {"uint16_t ", "ushort "},
     {"int32_t ", "int "},
     {"uint32_t ", "uint "},
     {"int64_t ", "long "},
     {"uint64_t ", "ulong "}}};

std::string with_short_type(std::string_view text) {
  for (const auto& [alias, name] : kTypeAliases) {
    if (text.starts_with(alias)) return std::string(name).append(text.substr(alias.size()));
  }
  return std::string(text);
}

/// The value's bytes are the lowest of these.
std::uint64_t bits_as(const Record::Type& type, double number, std::string_view text) {
  const bool is_whole = number == std::floor(number);
  if (!(number >= type.least && number <= type.most) ||
      (type.kind == ValueKind::kInteger && !is_whole)) {
    throw InputError("{} gives {}, which is no {}{}", in_quotes(text), number, type.name,
                     is_whole || std::isnan(number) ? "" : "; floor() or ceil() makes it whole");
  }
  if (type.kind == ValueKind::kInteger)
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(number));
  return type.size == sizeof(float) ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                                    : std::bit_cast<std::uint64_t>(number);
}

}  // namespace

Record Record::of_numbers(std::string_view written, Variables& used) {
  const std::string shortened = with_short_type(written);
  const std::string_view text = shortened;
  std::string_view name = text.substr(0, text.find_first_of(" \t"));
  const std::string_view formulas = text.substr(name.size());
  // CUDA's vector types, such as float4, have alignments of their own.
  const bool is_vector_type = name.size() > 1 && name.back() >= '2' && name.back() <= '4' &&
                              std::isalpha(static_cast<unsigned char>(name[name.size() - 2])) != 0;
  const std::size_t width = is_vector_type ? static_cast<std::size_t>(name.back() - '0') : 1;
  if (is_vector_type) name.remove_suffix(1);
  const Type& type = named("type", name, kNumberTypes);

  Record record;
  for (Formula& formula : parse_formulas(formulas, used)) {
    const std::size_t numbers = formula.is_vector ? 3 : 1;
    record.fields_.push_back({record.end_, &type, std::move(formula), std::string(written)});
    record.end_ += numbers * type.size;
  }
  if (record.end_ % (width * type.size) != 0) {
    throw InputError("{}{} takes {} numbers, not {}", name, width, width, record.end_ / type.size);
  }
  constexpr std::size_t kWidestAlignment = 16;
  record.alignment_ = width == 3 ? type.size : std::min(width * type.size, kWidestAlignment);
  return record;
}

Record Record::of_pointer(const std::string& buffer) {
  Record record;
  record.fields_.push_back({0, &kPointerType, {}, buffer});
  record.end_ = record.alignment_ = kPointerType.size;
  return record;
}

void Record::append(const Record& member) {
  const std::size_t offset = aligned(end_, member.alignment_);
  for (const Field& field : member.fields_) fields_.emplace_back(field).offset += offset;
  end_ = offset + member.size();
  alignment_ = std::max(alignment_, member.alignment_);
}

ValueKind Record::kind() const {
  return fields_.size() == 1 && !fields_[0].formula.is_vector ? fields_[0].type->kind
                                                              : ValueKind::kSeveral;
}

void Record::pack(const FormulaScope& scope, const Addresses& addresses, std::string& bytes) const {
  const std::size_t begin = bytes.size();
  bytes.resize(begin + size());
  for (const Field& field : fields_) {
    const auto put = [&](std::size_t place, std::uint64_t bits) {
      std::memcpy(&bytes[begin + field.offset + place * field.type->size], &bits, field.type->size);
    };
    if (field.type == &kPointerType) {
      put(0, field.text.empty() ? 0 : addresses.at(field.text));
      continue;
    }
    const Triple numbers = field.formula.value(scope);
    for (std::size_t i = 0; i < (field.formula.is_vector ? numbers.size() : 1); ++i)
      put(i, bits_as(*field.type, numbers[i], field.text));
  }
}

}  // namespace spherelab
