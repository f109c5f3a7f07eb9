#include "app/window/window.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "app/window/theme.h"
#include "support/errors.h"

namespace spherelab {
namespace {

[[noreturn]] void refuse_window(const std::string& what) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  const Obstacle obstacle{what + " (" + (reason != nullptr ? reason : "no reason given") + ")",
                          "spherelab render writes a picture with no display."};
  glfwTerminate();
  throw Unavailable(obstacle);
}

Input& input_of(GLFWwindow* window) {
  auto& input = *static_cast<Input*>(glfwGetWindowUserPointer(window));
  input.any = true;
  return input;
}

}  // namespace

Window::Window(std::uint32_t width, std::uint32_t height, bool is_exact) {
  if (glfwInit() == GLFW_FALSE) refuse_window("there is no display to open a window on");
  if (GLFWmonitor* const monitor = glfwGetPrimaryMonitor(); monitor != nullptr && !is_exact) {
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    const GLFWvidmode& screen = *glfwGetVideoMode(monitor);
    width = std::min(width, static_cast<std::uint32_t>(static_cast<float>(screen.width) / scale));
    height =
        std::min(height, static_cast<std::uint32_t>(static_cast<float>(screen.height) / scale));
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, is_exact ? GLFW_FALSE : GLFW_TRUE);
  window_ = glfwCreateWindow(static_cast<int>(width), static_cast<int>(height), "spherelab",
                             nullptr, nullptr);
  if (window_ == nullptr) refuse_window("the display gives no window with OpenGL 3.3");
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  listen();

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;  // It would go into the working folder.
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  glGenTextures(1, &texture_);
}

Window::~Window() {
  if (scale_ != 0) ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

/// Dear ImGui's own callbacks come later, and pass everything on to these.
void Window::listen() {
  glfwSetWindowUserPointer(window_, &input_);
  const auto note = [](GLFWwindow* window, auto... /*details*/) { input_of(window); };
  glfwSetCursorPosCallback(window_, note);
  glfwSetCursorEnterCallback(window_, note);
  glfwSetMouseButtonCallback(window_, note);
  glfwSetScrollCallback(window_, note);
  glfwSetCharCallback(window_, note);
  glfwSetWindowRefreshCallback(window_, note);
  glfwSetFramebufferSizeCallback(window_, note);
  glfwSetWindowContentScaleCallback(window_, note);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action,
                                 int modifiers) {
    Input& input = input_of(window);
    if (action == GLFW_RELEASE) return;
    const char* const name = glfwGetKeyName(key, scancode);
    input.keys.push_back({key, name != nullptr ? *name : '\0', (modifiers & GLFW_MOD_SHIFT) != 0,
                          (modifiers & GLFW_MOD_CONTROL) != 0, action == GLFW_REPEAT});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    input_of(window).dropped_files.assign(paths, paths + count);
  });
}

Input Window::wait_for_input(double seconds) {
  if (seconds > 0) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
  return std::exchange(input_, {});
}

bool Window::was_closed() const { return glfwWindowShouldClose(window_) == GLFW_TRUE; }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Window::copy(const std::string& text) { glfwSetClipboardString(window_, text.c_str()); }

/// In the window's own units. Where those are not pixels, as on Wayland, they are scaled already.
float Window::content_scale() const {
  float scale = 1;
  int units = 0;
  int pixels = 0;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  glfwGetWindowSize(window_, &units, nullptr);
  glfwGetFramebufferSize(window_, &pixels, nullptr);
  return pixels > 0 ? scale * static_cast<float>(units) / static_cast<float>(pixels) : scale;
}

std::pair<std::uint32_t, std::uint32_t> Window::size() const {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(window_, &width, &height);
  const auto unscaled = [&](int side) {
    return static_cast<std::uint32_t>(static_cast<float>(side) / content_scale());
  };
  return {unscaled(width), unscaled(height)};
}

void Window::upload(std::span<const Rgba8> pixels, std::uint32_t width, std::uint32_t height) {
  const auto columns = static_cast<GLsizei>(width);
  const auto rows = static_cast<GLsizei>(height);
  glBindTexture(GL_TEXTURE_2D, texture_);
  if (std::exchange(texture_size_, {width, height}) != std::pair(width, height)) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, columns, rows, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, columns, rows, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
}

// A pointer in older releases of Dear ImGui, and an integer in newer ones.
ImTextureID Window::texture() const { return std::bit_cast<ImTextureID>(std::uintptr_t{texture_}); }

void Window::begin_frame() {
  if (const float scale = content_scale(); scale != scale_) {
    // Starting the renderer afresh is the one way to new fonts that every release has.
    if (std::exchange(scale_, scale) != 0) ImGui_ImplOpenGL3_Shutdown();
    apply_theme(scale);
    ImGui_ImplOpenGL3_Init("#version 330 core");
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
}

void Window::end_frame(bool shown) {
  ImGui::Render();
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (shown) glfwSwapBuffers(window_);
}

DisplayImage Window::read_frame() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  DisplayImage upside_down(static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height));
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.pixels.data());
  DisplayImage image(upside_down.width, upside_down.height);
  for (std::uint32_t y = 0; y < image.height; ++y) {
    std::copy_n(&upside_down.at(0, image.height - 1 - y), image.width, &image.at(0, y));
  }
  for (Rgba8& pixel : image.pixels) pixel.alpha = 255;
  return image;
}

}  // namespace spherelab
