#include "app/window/viewer.h"

#include <thread>
#include <utility>

#include "app/cli/interrupt.h"
#include "app/window/panels.h"

namespace spherelab {

void Viewer::run() {
  draw(true);  // The first scene is framed for the room that this finds.
  const InterruptGuard guard;
  while (!window_.was_closed() && !model_.should_close() && !InterruptGuard::is_pending()) {
    // Waiting on the worker and on the window system by turns needs no thread.
    const bool may_wait = frames_owed_ == 0;
    const bool is_rendering = model_.awaits_reply();
    hear_worker(may_wait && is_rendering ? 2 : 0);
    take_input(!may_wait || is_rendering ? 0 : model_.state().is_idle ? 0.05 : 0.002);
    tick();
    if (model_.take_needs_drawing()) frames_owed_ = std::max(frames_owed_, 1);
    if (frames_owed_ > 0) {
      --frames_owed_;
      draw(true);
    }
  }
}

DisplayImage Viewer::screenshot() {
  draw(false);
  return window_.read_frame();
}

void Viewer::tell(const Event& event) {
  for (const ViewerCommand& command : model_.update(event)) {
    std::visit([this](const auto& wanted) { carry_out(wanted); }, command);
  }
}

void Viewer::tick() {
  constexpr double kWatchSeconds = 0.04;
  now_ += stopwatch_.lap() / 1000;
  if (const auto& scene = model_.state().scene; scene && now_ - watched_at_ > kWatchSeconds) {
    watched_at_ = now_;
    if (watch_.has_changed(scene->files)) tell(event::FileChanged{});
    watch_code();
  }
  if (listing_.valid() && listing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    tell(event::FolderListed{std::make_shared<FolderListing>(listing_.get())});
  tell(event::Tick{now_});
}

void Viewer::watch_code() {
  std::vector<VariantId> changed;
  std::map<VariantId, FileWatch> watches;
  for (const VariantRow& row : model_.state().variants.rows()) {
    FileWatch& watch = watches[row.id] = std::move(code_watches_[row.id]);
    if (watch.has_changed(row.status.files)) changed.push_back(row.id);
  }
  code_watches_ = std::move(watches);
  for (const VariantId id : changed) tell(event::CodeChanged{id});
}

void Viewer::hear_worker(int timeout_ms) {
  while (worker_) {
    const auto status = worker_->receive(model_.awaits_reply() ? timeout_ms : 0);
    if (!status) return;
    // A busy worker's word every millisecond must not keep the window waiting.
    timeout_ms = 0;
    tell(*status);
  }
}

void Viewer::take_input(double timeout_seconds) {
  const Input input = window_.wait_for_input(timeout_seconds);
  // Dear ImGui takes a few frames to settle after a click.
  if (input.any) frames_owed_ = 3;
  if (!input.dropped_files.empty()) tell(event::Opened{input.dropped_files});
  for (const KeyPress& press : input.keys) {
    if (model_.state().picker) {
      picker_keys_.push_back(press);
    } else if (!press.is_repeat && !ImGui::GetIO().WantTextInput) {
      if (const auto event = event_for_key(press, model_.state())) tell(*event);
    }
  }
}

void Viewer::draw(bool shown) {
  // After the next request has gone out, so that the worker fills the other slot meanwhile.
  if (const auto fresh = std::exchange(fresh_picture_, std::nullopt)) {
    window_.upload(pixels_.slot(fresh->slot), fresh->picture.width, fresh->picture.height);
  }
  const ViewerState& state = model_.state();
  window_.set_title(state.scene ? state.scene_name + " - spherelab" : "spherelab");
  window_.begin_frame();
  const Events events = draw_interface(state, window_.texture());
  window_.end_frame(shown);
  if (!shown) return;
  tell(event::Drawn{});
  for (const Event& event : events) tell(event);
  for (const KeyPress& press : std::exchange(picker_keys_, {})) {
    if (const auto event = event_for_picker_key(press)) tell(*event);
  }
}

void Viewer::carry_out(const Request& request) {
  if (!worker_) worker_.emplace(pixels_, worker_flags_);
  worker_->send(request);
}

void Viewer::carry_out(const command::RestartWorker& /*restart*/) { worker_.reset(); }
void Viewer::carry_out(const command::ShowPicture& show) { fresh_picture_ = show; }

void Viewer::carry_out(const command::Copy& copy) {
  window_.copy(copy.text);
  console_.note(copy.text);
}

/// Nothing waits for the thread, so a file server that does not answer holds up nothing else.
void Viewer::carry_out(const command::ListFolder& list) {
  std::packaged_task<FolderListing()> task([list] { return list_folder(list.folder, list.kind); });
  listing_ = task.get_future();
  std::thread(std::move(task)).detach();
}

void Viewer::carry_out(const command::Log& log) { console_.note(log.text); }

}  // namespace spherelab
