#pragma once

#include <deque>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "app/render/pinned_buffers.h"
#include "app/render/video_file.h"
#include "backends/session/display_pass.h"
#include "backends/session/picture_file.h"

namespace spherelab {

struct WrittenPicture {
  std::size_t frame;
  std::string output, hash;
  double mean;
  double write_ms;
};

/// Takes pictures off a film, and compresses and writes them while the next are rendered.
class PictureWriter {
 public:
  /// For `count` pictures of the size of `settings`. With a `video`, they go there and to no file.
  PictureWriter(const std::shared_ptr<Device>& device, const Settings& settings, ImageFormat format,
                std::size_t count, bool leaves_sidecars = false, VideoFile* video = nullptr);

  /// The film is free again on return. Throws what writing an earlier picture threw.
  void add(Film& film, const std::string& output, const PictureInfo& info, ImageLayers layers = {});

  /// Waits for all of them.
  std::vector<WrittenPicture> finish();

 private:
  struct Result {
    WrittenPicture picture;
    std::string piped;  ///< For standard output, where the order matters.
  };

  std::future<Result> start_png(Film& film, const std::string& output, const PictureInfo& info);
  std::future<Result> start_video_frame(Film& film, const std::string& output,
                                        const PictureInfo& info);
  std::future<Result> start_other_format(Film& film, const std::string& output,
                                         const PictureInfo& info, ImageLayers layers) const;
  void collect_oldest();

  DisplayPass display_pass_;
  std::size_t most_waiting_;
  bool leaves_sidecars_;
  VideoFile* video_;
  std::shared_future<void> last_in_video_;
  std::optional<PinnedBuffers> prints_;  ///< For PNGs and videos.
  std::deque<std::future<Result>> waiting_;
  std::vector<WrittenPicture> written_;
};

}  // namespace spherelab
