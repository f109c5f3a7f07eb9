// The ViewerModel's side of the code pane.

#include "app/viewer/model.h"

namespace spherelab {

void ViewerModel::on(const event::CodePaneToggled& /*toggled*/) {
  state_.shows_code = !state_.shows_code;
  ++wanted_.generation;
}

void ViewerModel::on(const event::LineSelected& selected) {
  state_.code.select(selected.file, selected.line);
}

void ViewerModel::on(const event::ContextToggled& /*toggled*/) {
  state_.shows_context = !state_.shows_context;
  state_.code.select(state_.code.file(), state_.code.line());
}

void ViewerModel::on(const event::BlameAsked& /*asked*/) {
  const auto [reference, shown] = state_.variants.pair_to_read();
  if (reference == shown) return say("Show another variant than the reference, to compare them");
  if (!reference->status.is_ready || !shown->status.is_ready)
    return say("Both variants must be running, since the lines are found by rendering");
  if (!state_.shows_code) on(event::CodePaneToggled{});
  if (!std::exchange(state_.is_blaming, true)) on(WorkerCommand{WorkerCommand::Kind::kBlame});
}

void ViewerModel::follow_pair() {
  const auto [reference, shown] = state_.variants.pair_to_read();
  if (shown == nullptr) {
    state_.code.compare(kNoVariant, kNoVariant);
  } else {
    state_.code.compare(reference->id, shown->id);
  }
}

std::vector<WantedVariant> ViewerModel::listed_variants() const {
  std::vector<WantedVariant> listed;
  const auto [reference, shown] = state_.variants.pair_to_read();
  if (!state_.shows_code || shown == nullptr) return listed;
  listed.push_back({shown->id, shown->name, shown->revision});
  if (reference != shown) listed.push_back({reference->id, reference->name, reference->revision});
  return listed;
}

void ViewerModel::take_code(const Reply& reply, const Request& request) {
  state_.is_listing = state_.shows_code && reply.has_listings_to_come;
  if (reply.listing) state_.code.take(*reply.listing, request.listed);
  if (!request.command || request.command->kind != WorkerCommand::Kind::kBlame) return;
  state_.is_blaming = false;
  // The user may have chosen another pair, or saved a file, meanwhile.
  const auto [reference, shown] = state_.variants.pair_to_read();
  const auto is_as_it_was = [](const VariantRow* row, VariantId id) {
    return row != nullptr && row->id == id && !row->is_reloading();
  };
  if (reply.command && is_as_it_was(reference, request.reference) &&
      is_as_it_was(shown, request.shown))
    state_.code.take(reply.command->blame);
}

}  // namespace spherelab
