#include "app/worker/reload.h"

#include <algorithm>

namespace spherelab {

ReloadNews compare_versions(Renderer& old_one, Renderer& new_one, const World& world, Shot shot,
                            const std::function<void(double)>& on_progress) {
  shot.samples = std::min(shot.samples, 2U);
  const auto sample_ms = [&](Renderer& renderer, Film& film) {
    film.erase();
    Pacer pacer = cautious_pacer(world, shot);
    const auto frame = [&] {
      return render_frame(renderer, world, shot, film, pacer, {.on_progress = on_progress});
    };
    frame();  // It pays for first launches, and for the pacer's caution.
    return frame().kernel_ms / shot.samples;
  };
  Film before(new_one.device(), shot.width, shot.height);
  Film after(new_one.device(), shot.width, shot.height);
  return {sample_ms(old_one, before), sample_ms(new_one, after),
          Darkroom(new_one.device(), shot.width, shot.height).compare(before, after).differing};
}

}  // namespace spherelab
