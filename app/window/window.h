#pragma once

#include <imgui.h>

#include <span>
#include <string>
#include <vector>

#include "support/image/display.h"

struct GLFWwindow;

namespace spherelab {

struct KeyPress {
  int key;      ///< GLFW's code for it.
  char letter;  ///< What is printed on it in the user's layout, or 0.
  bool shifted, controlled;
  bool is_repeat;  ///< It is being held down.
};

/// What came from the window system, beside what Dear ImGui takes for itself.
struct Input {
  std::vector<KeyPress> keys;
  std::vector<std::string> dropped_files;
  bool any = false;
};

/// A GLFW window with OpenGL 3.3 and Dear ImGui in it, and one texture for the picture.
class Window {
 public:
  /// The size is multiplied by the screen's scale unless it `is_exact`. Throws Unavailable.
  Window(std::uint32_t width, std::uint32_t height, bool is_exact);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Waits until there is some, but no longer than `seconds`.
  Input wait_for_input(double seconds);
  bool was_closed() const;

  void set_title(const std::string& title);
  void copy(const std::string& text);

  /// Before the screen's scale.
  std::pair<std::uint32_t, std::uint32_t> size() const;

  void upload(std::span<const Rgba8> pixels, std::uint32_t width, std::uint32_t height);
  ImTextureID texture() const;

  /// Dear ImGui's calls go between these two. A frame that is not `shown` can be read back.
  void begin_frame();
  void end_frame(bool shown = true);
  DisplayImage read_frame() const;

 private:
  void listen();
  float content_scale() const;

  GLFWwindow* window_ = nullptr;
  Input input_;
  std::string title_;
  float scale_ = 0;
  unsigned texture_ = 0;
  std::pair<std::uint32_t, std::uint32_t> texture_size_;
};

}  // namespace spherelab
