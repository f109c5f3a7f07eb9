#include "app/render/picture_writer.h"

#include <algorithm>

#include "app/image/image_file.h"
#include "app/image/legend.h"
#include "app/image/provenance.h"
#include "app/image/summary.h"
#include "backends/stages.h"
#include "scenes/files/output_file.h"
#include "scenes/parallel.h"

namespace spherelab {
namespace {

/// Enough to keep up with a GPU, as far as threads and memory allow.
std::size_t pictures_at_once(const Shot& shot) {
  constexpr std::size_t kBytes = 256U << 20;
  const std::size_t fitting = kBytes / (sizeof(Rgba) * shot.width * shot.height);
  return std::clamp<std::size_t>(fitting, 1, static_cast<std::size_t>(std::min(thread_count(), 6)));
}

}  // namespace

PictureWriter::PictureWriter(std::shared_ptr<Device> device, const Shot& shot, std::string scene,
                             std::string variant)
    : darkroom_(std::move(device), shot.width, shot.height),
      scene_(std::move(scene)),
      variant_(std::move(variant)),
      most_waiting_(pictures_at_once(shot)) {}

std::future<std::string> PictureWriter::start_png(Film& film, const Shot& shot,
                                                  const std::optional<Legend>& legend) {
  DisplayImage display(shot.width, shot.height);
  darkroom_.print(film, shot.tone_map(), display.pixels);
  return std::async(std::launch::async, [display = std::move(display), shot, legend]() mutable {
    draw_legend(display, legend, shot);
    return encode_png(display);
  });
}

void PictureWriter::add(Film& film, const Shot& shot, const std::optional<Legend>& legend,
                        const std::string& output) {
  while (waiting_.size() >= most_waiting_) collect_oldest();
  // Compressing takes longest, so the floats are read and hashed meanwhile.
  std::future<std::string> png;
  if (format_of(output) == ImageFormat::kPng) png = start_png(film, shot, legend);
  auto write = [image = film.read(), png = std::move(png), scene = scene_, variant = variant_, shot,
                legend, output]() mutable {
    Stopwatch stopwatch;
    Result result{{shot.style.frame, output, hash_of(image), mean_of(image), 0}, ""};
    const Metadata metadata = provenance(scene, variant, shot, result.picture.hash);
    if (!png.valid()) {
      save_image(output, image, shot, legend, metadata);
    } else if (output == "-") {
      result.piped = with_metadata(png.get(), metadata);
    } else {
      write_file(output, with_metadata(png.get(), metadata));
    }
    result.picture.write_ms = stopwatch.lap();
    return result;
  };
  waiting_.push_back(std::async(std::launch::async, std::move(write)));
}

void PictureWriter::collect_oldest() {
  std::future<Result> oldest = std::move(waiting_.front());
  waiting_.pop_front();
  Result result = oldest.get();
  if (!result.piped.empty()) write_file("-", result.piped);
  written_.push_back(std::move(result.picture));
}

std::vector<WrittenPicture> PictureWriter::finish() {
  while (!waiting_.empty()) collect_oldest();
  return std::move(written_);
}

}  // namespace spherelab
