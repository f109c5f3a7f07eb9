#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace spherelab {

enum class ImageKind { kCubin, kPtx, kLtoIr };

/// What device code was compiled for.
struct Architecture {
  int number = 0;  ///< 90 for sm_90.
  /// 'a' if it uses features of that one GPU, 'f' if those of its family.
  char suffix = '\0';

  /// As nvcc's -gencode has it: "sm_90a", "compute_90a" or "lto_90a".
  std::string name(ImageKind kind = ImageKind::kCubin) const;

  auto operator<=>(const Architecture&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Takes "sm_90a", "compute_90a", "90a" and "9.0a".
std::optional<Architecture> to_architecture(std::string_view text);

/// The same, for --arch. Throws an InputError.
Architecture parse_architecture(std::string_view text);

/// Whether a GPU runs a cubin for `code`, or PTX or LTO-IR for `code` can be compiled for it.
bool suits(ImageKind kind, Architecture code, int gpu);

}  // namespace spherelab
