#include "instruments/diff/replay.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "backends/session/recorded_frame.h"
#include "kernels/post/difference.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

using kernel::Quantity;

bool same_bits(const Rgba& a, const Rgba& b) { return !difference_of(a, b, {}).any_bit; }

bool is_outcome(const kernel::Event& event) {
  return event.quantity == Quantity::kSphere || event.quantity == Quantity::kBlocked;
}

std::span<const std::uint32_t> words_of(const kernel::Event& event) {
  const bool is_scalar = is_outcome(event) || event.quantity == Quantity::kDistance;
  return std::span(event.bits).first(is_scalar ? 1 : 3);
}

std::optional<Parting> first_mismatch(const std::vector<kernel::Event>& reference,
                                      const std::vector<kernel::Event>& candidate,
                                      bool is_complete) {
  const auto same = [](const kernel::Event& a, const kernel::Event& b) {
    return a.sample == b.sample && a.bounce == b.bounce && a.quantity == b.quantity &&
           std::equal(std::begin(a.bits), std::end(a.bits), std::begin(b.bits));
  };
  const auto [ours, theirs] =
      std::mismatch(reference.begin(), reference.end(), candidate.begin(), candidate.end(), same);
  Parting parting;
  if (ours != reference.end()) parting.reference = *ours;
  if (theirs != candidate.end()) parting.candidate = *theirs;
  // A record that ran out of room has not ended.
  const bool parts =
      is_complete ? parting.reference || parting.candidate : parting.reference && parting.candidate;
  return parts ? std::optional(parting) : std::nullopt;
}

std::vector<kernel::Event> outcomes_in(std::vector<kernel::Event> events) {
  std::erase_if(events, std::not_fn(is_outcome));
  return events;
}

RouteCounts count_routes(const Image& reference, const RecordedFrame& ours, const Image& candidate,
                         const RecordedFrame& theirs) {
  RouteCounts counts;
  for (std::size_t i = 0; i < reference.pixels.size(); ++i) {
    if (same_bits(reference.pixels[i], candidate.pixels[i])) continue;
    if (!same_bits(reference.pixels[i], ours.image.pixels[i]) ||
        !same_bits(candidate.pixels[i], theirs.image.pixels[i])) {
      ++counts.unknown;
    } else {
      ++(ours.routes[i] == theirs.routes[i] ? counts.rounding : counts.other_sphere);
    }
  }
  return counts;
}

}  // namespace

Replay replay_pixel(Session& session, const Side& reference, const Side& candidate,
                    PixelPosition pixel, const FrameOptions& options) {
  const RecordedFrame ours = record_frame(session, reference.variant, pixel, options);
  const RecordedFrame theirs = record_frame(session, candidate.variant, pixel, options);
  if (ours.events.empty() || theirs.events.empty()) {
    throw InputError("there is no replay, because a kernel does not record its rays");
  }
  const auto in = [&](const Image& image) { return image.at(pixel.x, pixel.y); };
  const bool is_complete = ours.events_are_complete && theirs.events_are_complete;
  return {.pixel = pixel,
          .reference_value = in(reference.image),
          .candidate_value = in(candidate.image),
          .reference_reproduced = same_bits(in(reference.image), in(ours.image)),
          .candidate_reproduced = same_bits(in(candidate.image), in(theirs.image)),
          .is_complete = is_complete,
          .first_parting = first_mismatch(ours.events, theirs.events, is_complete),
          .first_other_hit =
              first_mismatch(outcomes_in(ours.events), outcomes_in(theirs.events), is_complete),
          .routes = count_routes(reference.image, ours, candidate.image, theirs)};
}

std::string_view name_of(Quantity quantity) {
  constexpr Names<Quantity, 9> kNames{"quantity",
                                      {"origin", "direction", "sphere", "distance", "normal",
                                       "shadow direction", "blocked", "weight", "radiance"}};
  return kNames.of(quantity);
}

std::string decimal_of(const kernel::Event& event) {
  if (event.quantity == Quantity::kBlocked) return event.bits[0] != 0 ? "yes" : "no";
  if (event.quantity == Quantity::kSphere) {
    return event.bits[0] == kernel::kNoSphere ? "none" : std::to_string(event.bits[0]);
  }
  std::vector<float> values;
  for (const std::uint32_t word : words_of(event)) values.push_back(std::bit_cast<float>(word));
  return fmt::format("{:.9g}", fmt::join(values, " "));
}

std::string hex_of(const kernel::Event& event) {
  return fmt::format("{:#010x}", fmt::join(words_of(event), " "));
}

}  // namespace spherelab
