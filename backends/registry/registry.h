#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "backends/backend.h"
#include "backends/machine.h"
#include "support/failure.h"

namespace spherelab {

/// Those that $SPHERELAB_PLUGINS lists, between colons.
std::vector<std::filesystem::path> plugins_in_environment();

/// What `auto` does about a variant that failed to start.
struct NextChoice {
  Variant variant;
  std::string note;  ///< Says which was passed over, and why.
};

/// The backends, in the order in which `auto` tries them.
class Registry {
 public:
  explicit Registry(Backends backends, MachineOptions machine = {})
      : backends_(std::move(backends)), machine_(std::move(machine)) {}

  /// aot, nvrtc, ptx, lto, cpu and the plugins. Nothing touches CUDA until a backend that needs it
  /// is probed.
  static Registry standard(const MachineOptions& machine = {});

  const MachineOptions& machine() const { return machine_; }
  std::vector<std::string_view> names() const;

  /// Throws an InputError if there is no such backend.
  const Backend& find(std::string_view name) const;

  /// What keeps the backend from running here, if anything.
  std::optional<Obstacle> obstacle(std::string_view name) const;

  /// In place of the machine's, for the variants that are completed from now on.
  void use_code(UserCode code) { machine_.user = std::move(code); }

  /// With what the machine's options say of every variant.
  Variant completed(Variant variant) const;

  /// The backend of a completed variant. Throws an InputError if there is none, or if it objects.
  const Backend& backend_for(const Variant& variant) const;

  /// Throws an InputError if the variant is wrong on any machine. It touches no GPU.
  void check(const Variant& variant) const;

  /// Completes it, and replaces `auto` with the first backend that works here and honours the
  /// options. Any other name is kept: a backend that was asked for never falls back.
  Variant resolve(const Variant& asked) const;

  /// Why `auto` cannot have its first backend here, as a note, if that is so.
  std::optional<std::string> note_on_choice(const Variant& chosen) const;

  /// For a variant that `auto` chose, and whose first kernel could not be prepared: from now on
  /// `resolve` gives the next. Nothing changes if there is none, or if the fault may lie in the
  /// user's code or options; the failure then stands.
  std::optional<NextChoice> pass_over(const Variant& tried, const Failure& failure) const;

  // These are for a resolved variant, and throw Unavailable if it cannot run here.
  std::shared_ptr<Device> device_for(const Variant& variant) const;
  std::unique_ptr<Kernel> prepare(const Variant& variant, const SceneTraits& traits) const;

  /// From now on, preparing `variant` throws a DeviceError with this message.
  void bar(const Variant& variant, const std::string& message) {
    barred_.emplace_back(variant, message);
  }

 private:
  /// What has been learnt of this machine, by any thread.
  struct PassedOver {
    std::mutex mutex;
    std::vector<Variant> variants;
  };

  /// The first backend that `auto` may use, leaving out those of `unwanted`.
  Variant first_choice(const Variant& asked, const std::vector<Variant>& unwanted) const;
  std::vector<Variant> passed_over() const;

  Backends backends_;
  MachineOptions machine_;
  std::vector<std::pair<Variant, std::string>> barred_;
  std::unique_ptr<PassedOver> passed_over_ = std::make_unique<PassedOver>();
};

}  // namespace spherelab
