#pragma once

#include <gtest/gtest.h>

#include "app/viewer/model.h"
#include "tests/support/flags.h"

// Scripted events and a fake clock, with the test in the part of the worker.

namespace spherelab::test {

using Texts = std::vector<std::string>;

inline constexpr const char* kFlags = "--eye=0,0,10 --target=0,0,0 --samples=4 --ao-distance=1";

class Model : public testing::Test {
 protected:
  void tell(const Event& event) {
    for (const ViewerCommand& command : model.update(event)) {
      if (const auto* sent = std::get_if<Request>(&command)) request = *sent;
      if (const auto* copy = std::get_if<command::Copy>(&command)) clipboard = copy->text;
      restarts += std::holds_alternative<command::RestartWorker>(command) ? 1 : 0;
    }
  }

  void wait(double seconds) {
    for (const double end = now + seconds; now < end;) tell(event::Tick{now += 1.0 / 64});
  }

  /// What a healthy worker would say: `samples` are done, and every variant but `slow` is ready.
  Reply usual_reply(std::uint32_t samples, VariantId slow = kNoVariant) const {
    Reply reply;
    reply.generation = request.generation;
    for (const WantedVariant& wanted : request.variants) {
      VariantStatus& status = reply.variants.emplace_back();
      status.id = wanted.id;
      status.is_ready = wanted.id != slow;
      status.sample_ms = wanted.id;
      status.difference = {wanted.id - 1,
                           wanted.id > 1 ? std::optional(PixelPosition{600, 150}) : std::nullopt};
    }
    if (request.settings_serial != 0) reply.picture = {800, 600, samples};
    reply.visibility.emplace();
    return reply;
  }

  void answer_with_scene(const std::string& declared, const std::string& error = "") {
    wait(0.01);
    Reply reply = usual_reply(4);
    reply.backends = backends;
    reply.scene = {request.source.serial,
                   error,
                   with_flags({}, declared),
                   with_flags({}, declared),
                   1,
                   {},
                   {}};
    tell(reply);
  }

  void settle() {
    for (wait(0.01); model.awaits_reply(); wait(0.01)) tell(usual_reply(4));
  }

  void start() {
    tell(event::Resized{800, 600});
    answer_with_scene(kFlags);
    settle();
  }

  Texts wanted_names() const {
    Texts names;
    for (const WantedVariant& wanted : request.variants) names.push_back(wanted.name);
    return names;
  }

  Camera camera() const { return request.settings.camera; }
  const ViewerState& state() const { return model.state(); }

  std::vector<BackendStatus> backends{{"aot", ""}, {"nvrtc", ""}, {"ptx", "no JIT"}, {"cpu", ""}};
  ViewerModel model{
      {.scene = {"a.toml"}, .overrides = {}, .variants = {}, .look = {}, .exit_after = 10}};
  Request request;
  std::string clipboard;
  int restarts = 0;
  double now = 0;
};

}  // namespace spherelab::test
