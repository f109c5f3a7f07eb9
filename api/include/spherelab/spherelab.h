#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// The library's whole interface. It needs C++17, and no CUDA headers.

#pragma GCC visibility push(default)

namespace spherelab {

/// All that the library throws.
class Error : public std::runtime_error {
 public:
  /// The values are the program's exit codes.
  enum class Kind { kBadInput = 2, kUnavailable = 3, kBuildFailed = 4, kDeviceFailed = 5 };

  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Floats in host memory, which are read only during the call.
struct Floats {
  Floats() = default;
  Floats(const float* first, std::size_t count) : data(first), size(count) {}
  Floats(const std::vector<float>& all) : Floats(all.data(), all.size()) {}

  const float* data = nullptr;
  std::size_t size = 0;
};

struct PixelDifferences {
  std::uint64_t differing;  ///< Pixels whose bits are not the same.
  float max_abs;
  std::uint32_t max_ulp;
  double rmse;
};

/// A finished picture. Copies share its pixels, which never change.
class Rendering {
 public:
  std::uint32_t width() const;
  std::uint32_t height() const;

  /// Linear red, green, blue and premultiplied alpha, in rows from the top.
  const float* pixels() const;

  /// The same after tone mapping, with straight alpha.
  std::vector<std::uint8_t> to_8_bits() const;

  /// As `spherelab render` reports it.
  std::string hash() const;

  /// The one that rendered it; never "auto".
  const std::string& variant() const;
  double kernel_ms() const;

  /// What denoised it, and on which device. Empty unless the setting "denoise" is on.
  std::string denoiser() const;

  /// In rows from the top, or null unless the setting "layers" names them. A normal and an albedo
  /// are three floats. Where nothing is hit they are 0, the depth is infinite, and the index is
  /// UINT32_MAX.
  const float* normals() const;
  const float* depths() const;
  const float* albedos() const;
  const std::uint32_t* indices() const;

  /// As .png, .ppm, .pfm or .exr; with layers, only as .exr. A failure leaves an existing file as
  /// it was.
  void save(const std::string& path) const;

 private:
  friend class SphereScene;
  friend PixelDifferences compare(const Rendering& reference, const Rendering& other);

  struct State;
  explicit Rendering(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

PixelDifferences compare(const Rendering& reference, const Rendering& other);

/// Spheres, a camera and settings. It keeps compiled kernels and device memory from one picture to
/// the next. Use it from one thread at a time. It leaves that thread's CUDA device as it was.
class SphereScene {
 public:
  /// `centers` has x, y and z for each sphere. `radii` has one for each, or one for all. `colors`
  /// has linear red, green and blue for each, or for all, or nothing. It looks as a data file does.
  SphereScene(Floats centers, Floats radii, Floats colors = {});

  /// A built-in, a scene file or a data file, with the command line's flags for camera, picture and
  /// particles, each as --NAME=VALUE. It is framed at once, for the size that they give.
  static SphereScene load(const std::string& name, const std::string& flags = "");

  SphereScene(SphereScene&& other) noexcept;
  SphereScene& operator=(SphereScene&& other) noexcept;
  ~SphereScene();

  /// Without the outline of a cell.
  std::size_t size() const;

  /// What the program would have printed since the last call: guesses about a file, and compilers'
  /// warnings.
  std::vector<std::string> take_notes();

  /// A camera or render key of a scene file, with the text of its flag: set("eye", "0,2,9").
  /// A camera that is left open is framed at the first picture, and then stays.
  void set(const std::string& key, const std::string& value);

  /// In CUDA's order; 0 at first.
  void use_gpu(int ordinal);

  /// New centres for all the spheres. If they are refused, the spheres stay where they were.
  void move(Floats centers);

  /// The same from that GPU's memory, where each centre starts `stride` numbers after the last: 4
  /// for a float4. It waits for all work in the GPU's primary context, and is done with the array
  /// on return.
  void move_on_gpu(const float* centers, std::size_t stride = 3);
  void move_on_gpu(const double* centers, std::size_t stride = 3);

  /// `variant` is as for --backend, such as "nvrtc:specialize".
  Rendering render(const std::string& variant = "auto");

 private:
  class State;
  explicit SphereScene(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace spherelab

#pragma GCC visibility pop
