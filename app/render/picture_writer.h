#pragma once

#include <deque>
#include <future>
#include <string>
#include <vector>

#include "backends/darkroom.h"
#include "scenes/scene.h"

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
  /// `scene` and `variant` go into each PNG.
  PictureWriter(std::shared_ptr<Device> device, const Shot& shot, std::string scene,
                std::string variant);

  /// The film is free again on return. Throws what writing an earlier picture threw.
  void add(Film& film, const Shot& shot, const std::optional<Legend>& legend,
           const std::string& output);

  /// Waits for all of them.
  std::vector<WrittenPicture> finish();

 private:
  struct Result {
    WrittenPicture picture;
    std::string piped;  ///< For standard output, where the order matters.
  };

  std::future<std::string> start_png(Film& film, const Shot& shot,
                                     const std::optional<Legend>& legend);
  void collect_oldest();

  Darkroom darkroom_;
  std::string scene_, variant_;
  std::size_t most_waiting_;
  std::deque<std::future<Result>> waiting_;
  std::vector<WrittenPicture> written_;
};

}  // namespace spherelab
