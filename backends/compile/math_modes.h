#pragma once

#include <array>
#include <optional>
#include <string_view>

// The one definition of the math modes. cmake/Kernels.cmake reads these rows too.
// clang-format off
#define SPHERELAB_MATH_MODES(MODE)                  \
  /*           fmad   ftz    prec-div prec-sqrt */  \
  MODE(strict, false, false, true,    true)         \
  MODE(fma,    true,  false, true,    true)         \
  MODE(fast,   true,  true,  false,   false)
// clang-format on

namespace spherelab {

/// What a compiler may do to floating-point arithmetic. The default is strict.
struct FloatOptions {
  bool fmad = false;
  bool ftz = false;
  bool prec_div = true;
  bool prec_sqrt = true;
  bool intrinsics = false;  ///< sinf becomes __sinf, and so on, as under --use_fast_math.

  bool operator==(const FloatOptions&) const = default;
};

/// One of the FloatOptions, under the name that variants and NVIDIA's compilers give it.
struct FloatSwitch {
  std::string_view name;
  bool FloatOptions::*member;
};

inline constexpr std::array kFloatSwitches{FloatSwitch{"fmad", &FloatOptions::fmad},
                                           FloatSwitch{"ftz", &FloatOptions::ftz},
                                           FloatSwitch{"prec-div", &FloatOptions::prec_div},
                                           FloatSwitch{"prec-sqrt", &FloatOptions::prec_sqrt},
                                           FloatSwitch{"intrinsics", &FloatOptions::intrinsics}};

struct MathMode {
  std::string_view name;
  FloatOptions options;
};

#define SPHERELAB_ROW(name, ...) MathMode{#name, {__VA_ARGS__}},
inline constexpr std::array kMathModes{SPHERELAB_MATH_MODES(SPHERELAB_ROW)};
#undef SPHERELAB_ROW

/// nvcc's --use_fast_math. Unlike the modes above, no code is built in for it.
inline constexpr MathMode kIntrinsicsMode{"intrinsics", {true, true, false, false, true}};

/// The built-in mode that has exactly these options, if one does.
constexpr std::optional<std::string_view> mode_name(const FloatOptions& options) {
  for (const MathMode& mode : kMathModes) {
    if (mode.options == options) return mode.name;
  }
  return std::nullopt;
}

}  // namespace spherelab
