#include "app/worker/serve.h"

#include <fcntl.h>
#include <sys/prctl.h>

#include <csignal>
#include <cstdlib>

#include "app/worker/channel.h"
#include "app/worker/wire.h"
#include "app/worker/worker.h"
#include "support/input_error.h"

namespace spherelab {

void serve_viewer(const Registry& registry, const std::vector<std::string>& machine_flags) {
  if (fcntl(kWorkerSocket, F_GETFD) < 0) throw InputError("only spherelab view starts a worker");
  // Even a worker that is stuck in a kernel goes with the viewer. Ctrl-C is the viewer's to handle.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  static_cast<void>(std::signal(SIGINT, SIG_IGN));

  Channel channel(kWorkerSocket);
  const auto tell = [&](const WorkerMessage& message) {
    channel.send(to_wire(message));
    channel.flush();
  };
  Activity activity;
  const SharedPixels pixels(kWorkerPixels);
  Worker worker(
      registry, pixels,
      [&](const Activity& now) {
        tell({std::nullopt, activity = now});
      },
      machine_flags);
  const auto failure = attempt([&] {
    while (const auto request = channel.receive(Channel::kForever)) {
      tell({worker.step(from_wire<Request>(*request)), activity = {}});
    }
  });
  if (failure) tell({std::nullopt, {activity.variant, "", failure->message}});
  // Unwinding would wait for compiles, and call into a driver that may be beyond answering.
  std::_Exit(static_cast<int>(failure ? failure->code : ExitCode::kDone));
}

}  // namespace spherelab
