#include "app/render/picture_writer.h"

#include <algorithm>
#include <utility>

#include "app/render/picture_record.h"
#include "backends/session/annotation_painter.h"
#include "support/files/output_file.h"
#include "support/image/summary.h"
#include "support/parallel.h"
#include "support/stages.h"

namespace spherelab {
namespace {

/// Enough to keep up with a GPU, as far as threads and memory allow.
std::size_t pictures_at_once(const Settings& settings) {
  constexpr std::size_t kBytes = 512U << 20;
  const std::size_t pixel_bytes = sizeof(Rgba) + sizeof(Vec3) * settings.finish.layers.count();
  return std::clamp<std::size_t>(kBytes / (pixel_bytes * settings.render.pixel_count()), 1,
                                 static_cast<std::size_t>(std::min(thread_count(), 16)));
}

/// A borrowed buffer, which has room for a picture as floats and then as bytes.
struct Print {
  Print(PinnedBuffers::Loan buffer, const Settings& settings)
      : loan(std::move(buffer)),
        floats(reinterpret_cast<Rgba*>(loan.get()), settings.render.pixel_count()),
        canvas({reinterpret_cast<Rgba8*>(loan.get() + floats.size_bytes()), floats.size()},
               settings.render.width, settings.render.height) {}

  PinnedBuffers::Loan loan;
  std::span<Rgba> floats;
  Canvas canvas;
};

WrittenPicture account_of(std::span<const Rgba> pixels, const std::string& output,
                          const PictureInfo& info) {
  auto [hash, mean] = summary_of(pixels);
  return {info.settings.data.frame, output, std::move(hash), mean, 0};
}

}  // namespace

PictureWriter::PictureWriter(const std::shared_ptr<Device>& device, const Settings& settings,
                             ImageFormat format, std::size_t count, bool leaves_sidecars,
                             VideoFile* video)
    : display_pass_(device, settings.render.width, settings.render.height),
      most_waiting_(pictures_at_once(settings)),
      leaves_sidecars_(leaves_sidecars && needs_sidecar(format)),
      video_(video) {
  if (format != ImageFormat::kPng) return;
  // A print is given back long before its picture is compressed, so a few serve them all.
  constexpr std::size_t kMostPrints = 3;
  prints_.emplace(count > kMostPrints ? device : nullptr,
                  std::min({kMostPrints, most_waiting_, count}),
                  settings.render.pixel_count() * (sizeof(Rgba) + sizeof(Rgba8)));
}

void PictureWriter::add(Film& film, const std::string& output, const PictureInfo& info,
                        ImageLayers layers) {
  // One that is done may have failed, and then no more should be rendered.
  const auto is_done = [](const std::future<Result>& result) {
    return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  };
  while (waiting_.size() >= most_waiting_ || (!waiting_.empty() && is_done(waiting_.front())))
    collect_oldest();
  waiting_.push_back(video_ != nullptr ? start_video_frame(film, output, info)
                     : prints_         ? start_png(film, output, info)
                                       : start_other_format(film, output, info, std::move(layers)));
}

std::future<PictureWriter::Result> PictureWriter::start_png(Film& film, const std::string& output,
                                                            const PictureInfo& info) {
  Print print(prints_->borrow(), info.settings);

  // Compressing takes longest, so the floats are read and hashed meanwhile. A future keeps its
  // task, so each task moves its loan out to end it.
  display_pass_.print(film, info.settings.tone_map(), print.canvas.pixels);
  auto compress = [print, info]() mutable {
    PinnedBuffers::Loan held = std::move(print.loan);
    const Settings& settings = info.settings;
    annotate(print.canvas, info.captions, settings);
    const PngEncoder encoder(print.canvas.pixels, settings.render.width, settings.render.height);
    held.reset();
    return encoder.compress();
  };
  std::future<std::string> png = std::async(std::launch::async, std::move(compress));

  film.read(print.floats);
  auto write = [print = std::move(print), png = std::move(png), output, info]() mutable {
    PinnedBuffers::Loan held = std::move(print.loan);
    Stopwatch stopwatch;
    Result result{account_of(print.floats, output, info), ""};
    held.reset();
    std::string file = with_metadata(png.get(), provenance(info, result.picture.hash),
                                     info.settings.shown_gamma());
    if (output == "-") {
      result.piped = std::move(file);
    } else {
      write_file(output, file);
    }
    result.picture.write_ms = stopwatch.lap();
    return result;
  };
  return std::async(std::launch::async, std::move(write));
}

std::future<PictureWriter::Result> PictureWriter::start_video_frame(Film& film,
                                                                    const std::string& output,
                                                                    const PictureInfo& info) {
  Print print(prints_->borrow(), info.settings);
  display_pass_.print(film, info.settings.tone_map(), print.canvas.pixels);
  film.read(print.floats);
  std::promise<void> is_in;
  const std::shared_future<void> before = std::exchange(last_in_video_, is_in.get_future());
  return std::async(std::launch::async, [print = std::move(print), before, is_in = std::move(is_in),
                                         video = video_, output, info]() mutable {
    const PinnedBuffers::Loan held = std::move(print.loan);
    Stopwatch stopwatch;
    try {
      Result result{account_of(print.floats, output, info), ""};
      annotate(print.canvas, info.captions, info.settings);
      if (before.valid()) before.get();
      video->add(print.canvas.pixels);
      is_in.set_value();
      result.picture.write_ms = stopwatch.lap();
      return result;
    } catch (...) {
      is_in.set_exception(std::current_exception());
      throw;
    }
  });
}

std::future<PictureWriter::Result> PictureWriter::start_other_format(Film& film,
                                                                     const std::string& output,
                                                                     const PictureInfo& info,
                                                                     ImageLayers layers) const {
  return std::async(std::launch::async, [image = film.read(), layers = std::move(layers), output,
                                         info, with_sidecar = leaves_sidecars_] {
    Stopwatch stopwatch;
    Result result{account_of(image.pixels, output, info), ""};
    save_image(output, image, info, layers);
    if (with_sidecar) write_sidecar(output, info.record);
    result.picture.write_ms = stopwatch.lap();
    return result;
  });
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
