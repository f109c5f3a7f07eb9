#pragma once

#include <future>
#include <map>
#include <optional>

#include "app/cli/console.h"
#include "app/viewer/file_watch.h"
#include "app/viewer/model.h"
#include "app/viewer/worker_process.h"
#include "app/window/window.h"
#include "support/stages.h"

namespace spherelab {

/// Joins the model to a window, a worker and a clock.
class Viewer {
 public:
  Viewer(ViewerModel& model, Window& window, std::vector<std::string> worker_flags,
         const Console& console)
      : model_(model), window_(window), worker_flags_(std::move(worker_flags)), console_(console) {}

  /// Until the window is closed, the model is done or a signal comes.
  void run();

  DisplayImage screenshot();

 private:
  void tell(const Event& event);
  void tick();
  void watch_code();
  void hear_worker(int timeout_ms);
  void take_input(double timeout_seconds);
  void draw(bool shown);

  void carry_out(const Request& request);
  void carry_out(const command::RestartWorker& restart);
  void carry_out(const command::ShowPicture& show);
  void carry_out(const command::Copy& copy);
  void carry_out(const command::ListFolder& list);
  void carry_out(const command::Log& log);

  ViewerModel& model_;
  Window& window_;
  std::vector<std::string> worker_flags_;
  const Console& console_;
  SharedPixels pixels_;
  std::optional<WorkerProcess> worker_;
  std::optional<command::ShowPicture> fresh_picture_;
  FileWatch watch_;
  std::map<VariantId, FileWatch> code_watches_;
  std::future<FolderListing> listing_;
  /// They wait for the next frame, which brings the text that was typed before them.
  std::vector<KeyPress> picker_keys_;
  Stopwatch stopwatch_;
  double now_ = 0, watched_at_ = 0;
  int frames_owed_ = 1;
};

}  // namespace spherelab
