#include "app/render/frame_jobs.h"

#include "app/render/frame_feed.h"
#include "scenes/model/clipping.h"
#include "support/failure.h"

namespace spherelab {
namespace {

/// Puts the feed's next frame into the session, and from its staged copy onto the device. Returns
/// its digest.
std::string take_next_frame(Session& session, FrameFeed& feed,
                            const std::shared_ptr<Device>& device, const JobCallbacks& callbacks,
                            Stages& stages) {
  Stopwatch stopwatch;
  session.edit() = {};  // To leave its room to the frames that are being read.
  StagedScene staged = feed.next();
  add_stages(stages, {{"scene", stopwatch.lap()}});
  const SphereArrays arrays = staged.arrays();
  session.edit() = std::move(staged.scene);
  for (const std::string& note : session.scene().notes) callbacks.on_note(note);
  session.scene_on(device, arrays);
  return staged.digest;
}

}  // namespace

JobResults render_jobs(Session& session, const Variant& variant, Sequence& sequence,
                       const std::vector<FrameJob>& jobs, const Destination& destination,
                       const JobCallbacks& callbacks) {
  const OutputName& output = destination.output;
  const Registry& registry = session.registry();
  const std::shared_ptr<Device> device =
      jobs.empty() ? registry.device_for(registry.resolve(variant)) : session.device_for(variant);
  const std::string name = sequence.name();
  const Settings first = session.settings();
  // The film refuses a picture that cannot fit, before the writer asks for room.
  session.film_on(device);
  std::optional<VideoFile> video;
  if (destination.video) video.emplace(*destination.video, first.render.width, first.render.height);
  PictureWriter writer(device, first, destination.format, jobs.size(), destination.leaves_sidecars,
                       video ? &*video : nullptr);
  FrameFeed feed(sequence, first, frames_to_read(jobs, first.data.frame), device);
  JobResults results;
  if (!jobs.empty()) results.stages = {{"scene", 0}};
  Stages delivery;
  Clipping clipping;
  std::string spheres = digest_of(session.scene());
  try {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (session.settings().data.frame != jobs[i].frame)
        spheres = take_next_frame(session, feed, device, callbacks, results.stages);
      if (i == 0 || jobs[i].frame != jobs[i - 1].frame) clipping.add(session.scene());
      session.scene().settings = settings_of(jobs[i], first);
      Renderer& renderer = session.renderer(variant);
      for (const std::string& note : session.notes().take()) callbacks.on_note(note);
      const Captions captions = captions_of(session.scene());
      const Settings& own = sequence.own_settings();
      PictureInfo info{session.settings(),
                       captions,
                       name,
                       callbacks.on_ready(renderer),
                       variant.options.user.macros(),
                       destination.recorder.record(session.settings(), own, captions, spheres),
                       own};
      const auto on_progress = [&](double fraction) {
        callbacks.on_progress((static_cast<double>(i) + fraction) /
                              static_cast<double>(jobs.size()));
      };
      results.tally += session.render(renderer, {.on_progress = on_progress});
      FinishedFrame frame = session.finish(renderer, [&] { on_progress(1); });
      info.set_denoiser(results.denoiser = frame.denoiser);
      Stopwatch stopwatch;
      writer.add(frame.film, output.of(jobs[i].number), info, std::move(frame.layers));
      add_stages(delivery, {{"read", stopwatch.lap()}});
    }
  } catch (...) {
    // The pictures before the failure are good, and a pipe has not had them yet.
    attempt([&] { writer.finish(); });
    throw;
  }
  results.pictures = writer.finish();
  if (video) video->finish();
  if (const auto note = clipping.note()) callbacks.on_note(*note);
  for (const WrittenPicture& picture : results.pictures)
    add_stages(delivery, {{"write", picture.write_ms}});
  add_stages(results.stages, session.stages());
  add_stages(results.stages, delivery);
  return results;
}

}  // namespace spherelab
