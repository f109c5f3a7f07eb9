#include "app/worker/reload.h"

#include <algorithm>

namespace spherelab {

ReloadStatus compare_versions(Kernel& old_one, Kernel& new_one, const DeviceScene& device_scene,
                              Settings settings, const std::function<void(double)>& on_progress) {
  settings.render.samples = std::min(settings.render.samples, 2U);
  const auto sample_ms = [&](Kernel& kernel, Film& film) {
    film.erase();
    RenderScheduler scheduler = cautious_scheduler(device_scene, settings);
    const auto frame = [&] {
      return render_frame(kernel, device_scene, settings, film, scheduler,
                          {.on_progress = on_progress});
    };
    frame();  // It pays for first launches, and for the scheduler's caution.
    return frame().kernel_ms / settings.render.samples;
  };
  Film before(new_one.device(), settings.render.width, settings.render.height);
  Film after(new_one.device(), settings.render.width, settings.render.height);
  return {sample_ms(old_one, before), sample_ms(new_one, after),
          DisplayPass(new_one.device(), settings.render.width, settings.render.height)
              .compare(before, after)
              .differing};
}

}  // namespace spherelab
