#include "api/scene_state.h"

#include <utility>

#include "api/rendering_state.h"
#include "backends/compile/code_cache.h"
#include "backends/compile/shader_parameters.h"
#include "backends/compile/user_code.h"
#include "backends/launch/launch_file.h"
#include "backends/registry/variant_list.h"
#include "support/digest.h"
#include "support/input_error.h"
#include "support/progress.h"

namespace spherelab {

Registry registry_on(int gpu, UserCode code) {
  if (gpu < 0) throw InputError("there is no GPU {}", gpu);
  return Registry::standard(
      {{.ordinal = gpu}, default_cache_folder(), plugins_in_environment(), std::move(code)});
}

void SceneState::use_code(const UserCodeFiles& files) {
  std::vector<TypedFlag> defaults;
  if (const auto size = files.launch.empty() ? std::nullopt : read_launch_file(files.launch).size)
    defaults.push_back({"size", fmt::format("{}x{}", size->first, size->second)});
  set_defaults(parse_flags(defaults));
  registry().use_code({files.kernel, files.shader, files.defines, files.include_folders,
                       files.launch, files.links});
}

void SceneState::prepare_for(const std::vector<NamedVariant>& variants) {
  // A notebook may try thousands of shaders.
  constexpr std::size_t kMostKept = 32;
  for (const NamedVariant& named : variants) {
    const UserCode& code = named.variant.options.user;
    if (!code.is_given()) continue;
    const std::string now = digest(files_of(code).contents);
    const std::string name = named.variant.name();
    if (code_digests_.try_emplace(name, now).first->second == now &&
        code_digests_.size() <= kMostKept)
      continue;
    session().forget_renderers();
    code_digests_ = {{name, now}};
  }
  settle();
  if (const auto note = check_shader_settings(session().settings().render, variants))
    notes().add(*note);
}

double SceneState::take_tree_ms() {
  double all = 0;
  for (const Stage& stage : session().stages()) all += stage.name == "tree" ? stage.ms : 0;
  // Another GPU's session counts from 0.
  return std::max(all - std::exchange(told_tree_ms_, all), 0.0);
}

/// A list of all the pictures of a movie would fill the GPU.
void SceneState::keep_few_on_gpu(const std::shared_ptr<const StoredPixels>& newest) {
  constexpr std::size_t kMost = 8;
  std::erase_if(on_gpu_, [](const auto& pixels) { return pixels.expired(); });
  on_gpu_.emplace_back(newest);
  if (on_gpu_.size() <= kMost) return;
  if (const auto oldest = on_gpu_.front().lock()) oldest->move_to_host();
  on_gpu_.pop_front();
}

Rendering SceneState::render(const std::string& text, bool stays_in_place) {
  const Variant asked = registry().completed(parse_variant(text));
  const Variant chosen = registry().resolve(asked);
  registry().device_for(chosen);  // A refusal must leave the camera open.
  if (asked.backend == "auto") {
    if (const auto note = registry().note_on_choice(chosen)) notes().add(*note);
  }
  note_idle_macros({{text, asked}}, registry(),
                   [&](const std::string& note) { notes().add(note); });
  prepare_for({{text, asked}});
  require_finishable(session().settings());

  Renderer& renderer = session().renderer(asked);
  const Tally tally = session().render(renderer);
  if (tally.non_finite > 0)
    notes().add(fmt::format("some samples of {} were not finite", renderer.variant.name()));
  FinishedFrame frame = session().finish(renderer, [] { ProgressListener::tell("finishing", 0); });
  PictureInfo info{session().settings(),          captions_of(session().scene()), name(),
                   renderer.variant.name(),       asked.options.user.macros(),    {},
                   session().scene().own_settings};
  info.set_denoiser(frame.denoiser);

  const std::shared_ptr<Device>& device = renderer.kernel->device();
  const bool stays = stays_in_place && device->info().is_gpu();
  const auto pixels = stays ? std::make_shared<const StoredPixels>(device, frame.film)
                            : std::make_shared<const StoredPixels>(frame.film.read());
  if (stays) keep_few_on_gpu(pixels);
  return RenderingAccess::of(
      {pixels, stays ? std::optional(registry().machine().gpu.ordinal) : std::nullopt,
       std::move(info), std::move(frame.layers), tally.kernel_ms, take_tree_ms(), renderer.variant,
       contents()});
}

}  // namespace spherelab
