#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/window/panels.h"
#include "support/image/overlay_image.h"
#include "support/report/table.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// The rest is on standard error.
std::string first_lines(std::string_view text, std::size_t most) {
  std::string kept;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty() && most-- == 0) break;
    if (!line.empty()) kept.append(line).push_back('\n');
  }
  return kept;
}

using ColorAt = Rgba8 (*)(float position);

/// A colour scale with a label at each of its even steps.
struct Scale {
  std::string title;
  ColorAt color_at;
  std::vector<std::string> labels;
};

void draw_scale(const Area& bar, const Scale& scale) {
  constexpr int kPieces = 32;
  const auto color = [&](float position) {
    const Rgba8 c = scale.color_at(position);
    return IM_COL32(c.red, c.green, c.blue, 255);
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(bar.corner - ImVec2(em(1.7f), em(1.7f)),
                     bar.end() + ImVec2(em(1.7f), em(1.8f)), kPlateColor, em(0.25f));
  for (int piece = 0; piece < kPieces; ++piece) {
    const float from = static_cast<float>(piece) / kPieces;
    const float to = static_cast<float>(piece + 1) / kPieces;
    list.AddRectFilledMultiColor(bar.at(from, 0), bar.at(to, 1), color(from), color(to), color(to),
                                 color(from));
  }
  place_text(bar.at(0.5f, 0) - ImVec2(0, em(0.3f)), {0.5f, 1}, scale.title);
  for (std::size_t i = 0; i < scale.labels.size(); ++i) {
    const ImVec2 foot =
        bar.at(static_cast<float>(i) / static_cast<float>(scale.labels.size() - 1), 1);
    list.AddLine(foot, foot + ImVec2(0, em(0.25f)), kTextColor);
    place_text(foot + ImVec2(0, em(0.35f)), {0.5f, 0}, scale.labels[i]);
  }
}

std::vector<Scale> scales_for(const ViewerState& state) {
  std::vector<std::string> errors;
  for (int decade = kernel::kLeastDecade; decade <= 0; decade += 3)
    errors.push_back(fmt::format("{:.2g}", std::pow(10, decade) / state.look.gain));
  if (state.look.mode == ViewMode::kHeat)
    return {{"error against the reference", kernel::heat_color, errors}};
  if (state.look.mode == ViewMode::kRelative)
    return {{"relative error", kernel::heat_color, errors}};
  if (state.look.mode == ViewMode::kFlip)
    return {{"FLIP", flip_color, {"0", "0.2", "0.4", "0.6", "0.8", "1"}}};
  if (state.look.mode == ViewMode::kSigned) {
    return {{"darker by",
             [](float at) { return kernel::signed_color(1 - at, false); },
             {errors.rbegin(), errors.rend()}},
            {"brighter by", [](float at) { return kernel::signed_color(at, true); }, errors}};
  }
  if (state.settings.render.aov != Aov::kCost || state.look.mode == ViewMode::kMask) return {};
  std::vector<std::string> tests;
  for (int doublings = 0; doublings <= kernel::kCostDoublings; doublings += 3)
    tests.push_back(std::to_string(1 << doublings));
  return {{"nodes and spheres tested", kernel::heat_color, tests}};
}

std::string what_is_shown(const ViewerState& state, const VariantRow& shown,
                          const VariantRow& reference) {
  const ViewMode mode = state.look.mode;
  if (mode == ViewMode::kFlicker && state.flicker_shows_reference)
    return reference.name + " (the reference)";
  if (mode == ViewMode::kOff || mode == ViewMode::kFlicker) return shown.name;
  if (&shown == &reference)
    return shown.name + " is the reference; show another variant to compare";
  const std::uint64_t differing = shown.status.difference.value_or(FilmDifference{}).differing;
  return fmt::format("{} against {}: {}", shown.name, reference.name,
                     differing == 0 ? "identical"
                                    : fmt::format("{} pixel{}", with_commas(differing),
                                                  differing == 1 ? " differs" : "s differ"));
}

}  // namespace

void picture_captions(const ViewerState& state, const Area& area) {
  const ImVec2 inset(em(0.7f), em(0.7f));
  const VariantRow* const shown = state.variants.shown();
  if (shown != nullptr && state.picture) {
    const VariantRow& reference = *state.variants.reference();
    // The picture's own label is in the corner.
    const float across = state.settings.annotations.label.empty() ? 0 : 0.5f;
    const std::string title = what_is_shown(state, *shown, reference);
    place_plate(area.at(across, 0) + inset, {across, 0}, title,
                variant_color(state.flicker_shows_reference ? reference.color : shown->color));
    const std::string zoom =
        state.magnifier.zoom > 1 ? fmt::format("zoom {:.3g}   ", state.magnifier.zoom) : "";
    const std::string facts =
        fmt::format("{}{} \u00d7 {}   {} of {} samples", zoom, state.picture->width,
                    state.picture->height, state.picture->samples, state.settings.render.samples);
    const float needed = (1 - across) * ImGui::CalcTextSize(title.c_str()).x +
                         ImGui::CalcTextSize(facts.c_str()).x + em(4);
    const float lower = needed > (1 - across) * area.size.x ? em(2) : 0;
    place_plate(area.at(1, 0) + ImVec2(-inset.x, inset.y + lower), {1, 0}, facts);
    Area bar{area.at(0, 1) + ImVec2(em(2.4f), -em(3.2f)),
             {std::min(em(15), area.size.x / 2 - em(4.5f)), em(0.7f)}};
    for (const Scale& scale : scales_for(state)) {
      draw_scale(bar, scale);
      bar.corner.x += bar.size.x + em(3.9f);
    }
  }

  if (!state.long_task.empty()) {
    place_plate(area.at(0.5f, 0.5f), {0.5f, 0.5f}, state.long_task + "\u2026");
  } else if (shown == nullptr) {
    const bool is_starting = state.variants.any_starting() || state.backends.empty();
    place_plate(area.at(0.5f, 0.5f), {0.5f, 0.5f},
                is_starting ? "Starting\u2026"
                            : "No variant is running. Add one, or retry one, in the table.");
  }
  if (!state.scene_error.empty()) {
    place_plate(area.at(0.5f, 0) + ImVec2(0, em(3)), {0.5f, 0},
                state.scene_error + "\nThis is still the last scene that could be read.",
                kErrorColor);
  }
  for (const VariantRow& row : state.variants.rows()) {
    if (row.status.compile_error.empty()) continue;
    place_plate(
        area.at(0.5f, 0.5f), {0.5f, 0.5f},
        first_lines(row.status.compile_error, 8) + "The last code that compiled is still running.",
        kErrorColor);
    break;
  }
  if (!state.message.empty())
    place_plate(area.at(0.5f, 1) - ImVec2(0, em(5.5f)), {0.5f, 1}, state.message, kWarnColor);
}

}  // namespace spherelab
