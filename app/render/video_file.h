#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/image/display.h"
#include "support/process/descriptor.h"

namespace spherelab {

/// By its extension.
bool is_video(const std::filesystem::path& path);

/// ".mp4, .mov, ..."
std::string video_extensions();

/// How this machine's ffmpeg is to make a kind of file.
struct VideoRecipe {
  /// Throws Unavailable if there is no ffmpeg that works and has an encoder for it.
  VideoRecipe(const std::filesystem::path& output, double frames_a_second);

  std::filesystem::path path;
  double fps;
  std::string program;
  std::vector<std::string> options;
  bool needs_even_sides;
};

/// A movie that a child process encodes. Its file has no name until it is whole, so that a
/// failure or a signal leaves what was there before.
class VideoFile {
 public:
  VideoFile(const VideoRecipe& recipe, std::uint32_t width, std::uint32_t height);
  VideoFile(const VideoFile&) = delete;
  VideoFile& operator=(const VideoFile&) = delete;
  ~VideoFile();

  /// These throw an InputError with what ffmpeg said, if it has failed.
  void add(std::span<const Rgba8> picture);
  void finish();

 private:
  int wait();
  [[noreturn]] void fail(const std::string& how) const;

  std::filesystem::path path_;
  Descriptor unnamed_, log_;
  std::optional<Descriptor> input_;
  pid_t child_ = 0;
};

}  // namespace spherelab
