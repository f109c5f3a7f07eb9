#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// The library's whole interface. It needs C++17, and no CUDA headers.

#pragma GCC visibility push(default)

namespace spherelab {

/// All that the library throws, but for what a ProgressScope's callback does.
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

/// Settings by their keys in a scene file, each with the text of its flag: {"eye", "0,2,9"}. There
/// is also "size". One whose flag may be repeated may be repeated here.
using SettingTexts = std::vector<std::pair<std::string, std::string>>;

struct SettingInfo {
  std::string key;
  std::string table;        ///< Of a scene file: "camera", "render" or "particles".
  std::string placeholder;  ///< Such as "X,Y,Z"; empty for a switch.
  std::string help;
};

std::vector<SettingInfo> known_settings();

/// Those that work on this machine with that GPU, in the order in which `auto` tries them.
std::vector<std::string> available_backends(int gpu = 0);

/// Linear red, green and blue, for a name of CSS or for hex digits such as "#e69f00".
std::array<float, 3> linear_rgb(const std::string& color);

std::string library_version();

/// All that a data file could say of particles. It is read only during the call. What is left empty
/// is not said.
struct ParticleArrays {
  /// x, y and z for each particle.
  struct Centers {
    const void* numbers = nullptr;
    std::size_t count = 0;  ///< Of particles.
    bool are_doubles = false;
    std::ptrdiff_t stride = 3;       ///< From one x to the next, in numbers.
    std::ptrdiff_t axis_stride = 1;  ///< From an x to its y.
    /// The GPU whose memory they are in, if any. All work in its primary context is waited for.
    std::optional<int> gpu = {};
  };

  /// A word for each particle.
  struct Words {
    std::vector<std::string> words;
    std::vector<std::uint32_t> indices;  ///< Into `words`.
  };

  /// Values for expressions and legends. It has numbers or words.
  struct Column {
    std::string name;
    std::vector<double> numbers;
    Words words = {};
  };

  /// As in a scene file.
  struct Material {
    std::string type = "diffuse";  ///< Or "metal" or "glass".
    float roughness = 0, fuzz = 0, ior = 1.5f, transparency = 1;
    std::array<float, 3> emission = {};
  };

  struct Cell {
    std::array<std::array<double, 3>, 3> edges;
    std::array<double, 3> origin = {};
  };

  std::optional<Centers> centers = {};
  Floats radii = {};   ///< One for each, or one for all.
  Floats colors = {};  ///< Linear red, green and blue for each, or for all.
  Words types = {};    ///< They are elements if all are symbols such as "Fe".
  std::vector<Column> columns = {};
  std::optional<std::vector<std::array<std::uint32_t, 2>>> bonds = {};  ///< Indices of particles.
  bool has_more_bonds =
      false;  ///< Those that are not listed are found by distance, as for a PDB file.
  std::vector<Material> materials = {};
  std::vector<std::uint32_t> material_indices = {};  ///< For each; none if there is one material.
  std::optional<Cell> cell = {};
};

/// The files and macros of --kernel, --shader, --launch, --link, -D and -I. They are trusted code.
struct UserCodeFiles {
  std::string kernel = {}, shader = {}, launch = {};
  std::vector<std::string> links = {}, defines = {}, include_folders = {};
};

/// The path of a file that holds `text` while this process runs, for UserCodeFiles. `name`, such as
/// "shader.cu", is what a compiler's messages call it.
std::string file_with_source(const std::string& text, const std::string& name);

/// What `spherelab diff` or `spherelab bench` prints, with --json and without.
struct ReportTexts {
  std::string json, text;
};

/// The flags of `spherelab diff`.
struct DiffRequest {
  std::string tolerance = "0";  ///< Such as "1e-4" or "4ulp".
  bool explain = false;
  std::optional<std::array<std::uint32_t, 2>> pixel = {};
  std::string output = {};  ///< A PNG or PPM file for the overlay.
  std::string overlay = "heat";
};

/// The flags of `spherelab bench`.
struct BenchRequest {
  double seconds = 2;
  std::vector<std::string> sweeps = {};
  bool tune = false;
  std::string tolerance = "0";
  bool flush_l2 = false;
  std::string baseline = {};  ///< A file with the JSON of an earlier report.
};

/// While it lives, long calls on this thread report to `hear`: what is being done, and the fraction
/// of that which is done. What `hear` throws ends the call and reaches its caller; the scene can
/// still be used. `hear` must not use the scene.
class ProgressScope {
 public:
  explicit ProgressScope(std::function<void(const std::string& task, double fraction)> hear);
  ProgressScope(const ProgressScope&) = delete;
  ProgressScope& operator=(const ProgressScope&) = delete;
  ~ProgressScope();

 private:
  struct State;
  std::unique_ptr<State> state_;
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

  /// The bytes of the PNG file that `save` would write.
  std::string to_png() const;

  /// The GPU that rendered it, if it came from `render_in_place` and a GPU did.
  std::optional<int> gpu() const;
  /// A copy of `pixels` in that GPU's memory, which is the caller's own and ready for any stream.
  /// Letting go of it waits for all work in the GPU's primary context.
  std::shared_ptr<float> copy_on_gpu() const;

  /// As `spherelab render` reports it.
  std::string hash() const;

  /// The one that rendered it; never "auto".
  const std::string& variant() const;
  double kernel_ms() const;
  /// What building grids and trees took since the picture before.
  double tree_ms() const;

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
  friend struct RenderingAccess;

  struct State;
  explicit Rendering(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

PixelDifferences compare(const Rendering& reference, const Rendering& other);

/// The whole report, for two pictures or two image files. To explain a difference, or to replay a
/// pixel, takes SphereScene::explain.
ReportTexts diff_pictures(const Rendering& reference, const Rendering& other,
                          const DiffRequest& request = {});
ReportTexts diff_image_files(const std::string& reference, const std::string& other,
                             const DiffRequest& request = {});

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

  /// The same with any number of data files, as a series or with their topology. Like
  /// `from_arrays`, it is framed for the particles and settings of its first picture.
  static SphereScene open(const std::vector<std::string>& names, const SettingTexts& settings = {});

  /// Styled as a data file with these contents would be. It uses the GPU that has the centres.
  static SphereScene from_arrays(const ParticleArrays& arrays, const SettingTexts& settings = {});

  SphereScene(SphereScene&& other) noexcept;
  SphereScene& operator=(SphereScene&& other) noexcept;
  ~SphereScene();

  /// Without the outline of a cell.
  std::size_t size() const;

  /// As `update` counts them: with those that are hidden, and without periodic copies.
  std::size_t particle_count() const;

  /// What "color_by" and expressions can use.
  std::vector<std::string> column_names() const;

  /// It reads through the data files.
  std::size_t frame_count();

  /// What the program would have printed since the last call: guesses about a file, and compilers'
  /// warnings.
  std::vector<std::string> take_notes();

  /// Changes one setting, with the text of its flag: set("eye", "0,2,9"). A camera that is left
  /// open is framed at the first picture, and then stays.
  void set(const std::string& key, const std::string& value);

  /// Takes the place of all the settings given so far, and frames the scene as the program would.
  /// But once particles have moved, the camera stays until its settings or the picture's size
  /// change. A failure leaves the scene as it was.
  void configure(const SettingTexts& settings);

  /// Frames the particles where they are now.
  void reframe();

  /// `frame_count`, unless camera keys move over a scene of one frame. Then it is the number of
  /// pictures that the program would make, and a movie's frames are those pictures.
  std::size_t movie_length();

  /// Chooses one camera and one colour range for those frames, both included, as for a movie.
  /// `set("frame", ...)` then keeps to them and follows any camera keys, until `configure`.
  void begin_movie(std::size_t first, std::size_t last);

  /// For every variant that names no kernel or shader of its own. Files are compiled again when
  /// they change.
  void use_code(const UserCodeFiles& code);

  /// In CUDA's order; 0 at first.
  void use_gpu(int ordinal);

  /// Replaces what `arrays` say of the particles, which are then styled again: bonds, selections
  /// and colours follow them. Centres alone stay on their GPU, unless the style depends on them.
  /// Another frame of a file comes as the file has it. A failure leaves the scene as it was.
  void update(const ParticleArrays& arrays);

  /// New centres for all the spheres, which keep their looks. If they are refused, the spheres stay
  /// where they were.
  void move(Floats centers);

  /// The same from that GPU's memory, where each centre starts `stride` numbers after the last: 4
  /// for a float4. It waits for all work in the GPU's primary context, and is done with the array
  /// on return.
  void move_on_gpu(const float* centers, std::size_t stride = 3);
  void move_on_gpu(const double* centers, std::size_t stride = 3);

  /// `variant` is as for --backend, such as "nvrtc:specialize".
  Rendering render(const std::string& variant = "auto");

  /// The same, but the pixels stay on the GPU until the host asks for them, or until the scene has
  /// made several more such pictures.
  Rendering render_in_place(const std::string& variant = "auto");

  /// The first variant is the reference. With none, they are all the backends that work here. A
  /// kernel that faults ruins CUDA for this whole process.
  ReportTexts diff(const std::vector<std::string>& variants = {}, const DiffRequest& request = {});
  ReportTexts bench(const std::vector<std::string>& variants = {},
                    const BenchRequest& request = {});

  /// `diff` for the variants of two pictures, which must be of this scene as it is now, and have
  /// the same settings.
  ReportTexts explain(const Rendering& reference, const Rendering& other,
                      const DiffRequest& request);

 private:
  class State;
  explicit SphereScene(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace spherelab

#pragma GCC visibility pop
