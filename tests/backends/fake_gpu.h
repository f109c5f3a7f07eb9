#pragma once

#include <gtest/gtest.h>

#include "app/render/frame_jobs.h"
#include "app/worker/worker.h"
#include "tests/backends/fake_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/waiting.h"

namespace spherelab::test {

/// The front ends, with the real backends over a fake driver.
class OnAFakeGpu : public testing::Test {
 protected:
  static Sequence classic() {
    return Sequence({"classic"}, parse_flag_line("--size=8x6 --samples=1"));
  }

  /// As `render` does, into `pictures`.
  void render_picture(const std::string& variant) {
    Sequence sequence = classic();
    Session session(backends, sequence.begin({0, 0}, Framing::kOneSide));
    render_jobs(session, parse_variant(variant), sequence, {{0, 0, 0}},
                {OutputName(pictures.path("a.png")), {{}, std::nullopt, format_of("a.png")}, false},
                {[](const Renderer& renderer) { return renderer.variant.name(); }, [](double) {},
                 [](const std::string&) {}});
  }

  /// Steps a viewer's worker until each variant, with ids from 1, has failed or is in a picture.
  std::vector<VariantStatus> view(const std::vector<std::string>& variants) {
    SharedPixels pixels;
    Worker worker(backends, pixels, [this](const Activity& now) { activity = now; });
    Request request;
    request.source = {{"classic"}, parse_flag_line("--size=8x6 --samples=1"), 1};
    request.settings = worker.step(request).scene.value().settings;
    request.settings_serial = 1;
    for (const std::string& name : variants)
      request.variants.push_back({static_cast<VariantId>(request.variants.size() + 1), name});
    Reply reply;
    repeat_until([&] {
      reply = worker.step(request);
      for (const VariantStatus& status : reply.variants) viewer_log += status.warnings;
      return std::ranges::all_of(reply.variants, [&](const VariantStatus& status) {
        return status.is_ready ? reply.picture.has_value() : !status.reason.empty();
      });
    });
    return reply.variants;
  }

  FakeDriver fake;
  Registry backends = FakeDriver::registry({.timeout = 0.01});
  Scratch code, pictures;
  Activity activity;  ///< The last that the worker announced.
  std::string viewer_log;
};

}  // namespace spherelab::test
