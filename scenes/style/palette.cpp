#include "scenes/style/palette.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "kernels/math/random.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

struct ElementColor {
  std::string_view symbol;
  Srgb color;
};

/// Jmol's colours. The commonest and the most glaring are softened, to suit a white page.
constexpr std::array<ElementColor, 96> kElementColors{{
    {"H", 0xe6e6e6},  {"He", 0xb8ecec}, {"Li", 0xcc80ff}, {"Be", 0xc2ff00}, {"B", 0xffb5b5},
    {"C", 0xb4b9bf},  {"N", 0x4a72e8},  {"O", 0xee4035},  {"F", 0x90e050},  {"Ne", 0xb3e3f5},
    {"Na", 0xab5cf2}, {"Mg", 0x96e030}, {"Al", 0xbfa6a6}, {"Si", 0xf0c8a0}, {"P", 0xff9020},
    {"S", 0xf5d033},  {"Cl", 0x3fd04f}, {"Ar", 0x80d1e3}, {"K", 0x8f40d4},  {"Ca", 0x5fd030},
    {"Sc", 0xe6e6e6}, {"Ti", 0xbfc2c7}, {"V", 0xa6a6ab},  {"Cr", 0x8a99c7}, {"Mn", 0x9c7ac7},
    {"Fe", 0xe06633}, {"Co", 0xf090a0}, {"Ni", 0x50d050}, {"Cu", 0xc88033}, {"Zn", 0x7d80b0},
    {"Ga", 0xc28f8f}, {"Ge", 0x668f8f}, {"As", 0xbd80e3}, {"Se", 0xffa100}, {"Br", 0xa62929},
    {"Kr", 0x5cb8d1}, {"Rb", 0x702eb0}, {"Sr", 0x30d030}, {"Y", 0x94ffff},  {"Zr", 0x94e0e0},
    {"Nb", 0x73c2c9}, {"Mo", 0x54b5b5}, {"Tc", 0x3b9e9e}, {"Ru", 0x248f8f}, {"Rh", 0x0a7d8c},
    {"Pd", 0x006985}, {"Ag", 0xc0c0c0}, {"Cd", 0xffd98f}, {"In", 0xa67573}, {"Sn", 0x668080},
    {"Sb", 0x9e63b5}, {"Te", 0xd47a00}, {"I", 0x940094},  {"Xe", 0x429eb0}, {"Cs", 0x57178f},
    {"Ba", 0x00c900}, {"La", 0x70d4ff}, {"Ce", 0xffffc7}, {"Pr", 0xd9ffc7}, {"Nd", 0xc7ffc7},
    {"Pm", 0xa3ffc7}, {"Sm", 0x8fffc7}, {"Eu", 0x61ffc7}, {"Gd", 0x45ffc7}, {"Tb", 0x30ffc7},
    {"Dy", 0x1fffc7}, {"Ho", 0x00ff9c}, {"Er", 0x00e675}, {"Tm", 0x00d452}, {"Yb", 0x00bf38},
    {"Lu", 0x00ab24}, {"Hf", 0x4dc2ff}, {"Ta", 0x4da6ff}, {"W", 0x2194d6},  {"Re", 0x267dab},
    {"Os", 0x266696}, {"Ir", 0x175487}, {"Pt", 0xd0d0e0}, {"Au", 0xffd123}, {"Hg", 0xb8b8d0},
    {"Tl", 0xa6544d}, {"Pb", 0x575961}, {"Bi", 0x9e4fb5}, {"Po", 0xab5c00}, {"At", 0x754f45},
    {"Rn", 0x428296}, {"Fr", 0x420066}, {"Ra", 0x007d00}, {"Ac", 0x70abfa}, {"Th", 0x00baff},
    {"Pa", 0x00a1ff}, {"U", 0x008fff},  {"Np", 0x0080ff}, {"Pu", 0x006bff}, {"Am", 0x545cf2},
    {"Cm", 0x785ce3},
}};

/// Okabe and Ito's eight, with grey for their black, and four of Paul Tol's muted ones.
constexpr std::array<Srgb, Palette::kSize> kLabelColors{0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                                        0xf0e442, 0x0072b2, 0xd55e00, 0x999999,
                                                        0x332288, 0x882255, 0x44aa99, 0x999933};

/// From 1 to the size of the palette.
std::optional<std::size_t> small_number(std::string_view label) {
  const double number = to_number(label).value_or(0);
  if (!(number >= 1 && number <= Palette::kSize) || number != std::floor(number))
    return std::nullopt;
  return static_cast<std::size_t>(number);
}

/// With each run of digits padded to one length, so that they sort as numbers.
std::string padded_digits(std::string_view label) {
  constexpr std::string_view kDigits = "0123456789";
  constexpr std::size_t kWidth = 20;
  std::string padded;
  for (std::size_t at = 0; (at = label.find_first_of(kDigits)) != std::string_view::npos;) {
    const std::size_t end = std::min(label.find_first_not_of(kDigits, at), label.size());
    padded.append(label.substr(0, at)).append(kWidth - std::min(end - at, kWidth), '0');
    padded.append(label.substr(at, end - at));
    label.remove_prefix(end);
  }
  return padded.append(label);
}

}  // namespace

Srgb element_color(std::string_view symbol) {
  if (symbol == "D") symbol = "H";
  for (const ElementColor& element : kElementColors) {
    if (element.symbol == symbol) return element.color;
  }
  return kElementColors.back().color;
}

kernel::Vec3 untyped_color() { return linear_color(kLabelColors[0]); }

bool label_precedes(std::string_view a, std::string_view b) {
  const auto key = [](std::string_view label) {
    const double number = to_number(label).value_or(HUGE_VAL);
    return std::tuple(std::isnan(number) ? HUGE_VAL : number, padded_digits(label), label);
  };
  return key(a) < key(b);
}

Palette::Palette(std::vector<std::string> labels) : labels_(std::move(labels)) {
  std::erase(labels_, "");
  std::sort(labels_.begin(), labels_.end(), label_precedes);
  labels_.erase(std::unique(labels_.begin(), labels_.end()), labels_.end());
  is_numbered_ = std::all_of(labels_.begin(), labels_.end(), small_number);
}

Srgb Palette::color_of(std::string_view label) const {
  if (const auto number = small_number(label); number && is_numbered_)
    return kLabelColors[*number - 1];
  const auto found = std::lower_bound(labels_.begin(), labels_.end(), label, label_precedes);
  if (found != labels_.end() && *found == label) {
    return kLabelColors[static_cast<std::size_t>(found - labels_.begin()) % kSize];
  }
  // A newcomer gets one of the colours that are still free.
  std::uint32_t hash = 0;
  for (const char c : label) hash = kernel::scramble(hash + static_cast<unsigned char>(c));
  const std::size_t taken = labels_.size() < kSize ? labels_.size() : 0;
  return kLabelColors[taken + hash % (kSize - taken)];
}

}  // namespace spherelab
