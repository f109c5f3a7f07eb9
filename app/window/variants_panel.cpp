#include <fmt/core.h>

#include <array>
#include <utility>

#include "app/window/panels.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

void name_cell(const VariantRow& row, std::size_t number, bool is_shown, Events& events) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (is_shown) ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, kShownColor);
  if (ImGui::Selectable("##show")) events.emplace_back(event::VariantShown{row.id});
  tooltip(row.has_failed()
              ? row.status.reason
              : fmt::format("Show {} (key {})\n{}", row.name, number, row.status.device));
  ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2(0, em(0.15f)),
                                            corner + ImVec2(em(0.7f), em(0.85f)),
                                            variant_color(row.color), em(0.15f));
  place_text(corner + ImVec2(em(1.1f), 0), {0, 0}, std::to_string(number), kMutedColor);
  place_text(corner + ImVec2(em(2.1f), 0), {0, 0}, row.name);
}

void figure_cells(const VariantRow& row) {
  const auto ms = row.spread();
  for (const std::string& figure :
       {ms ? with_digits(ms->median) : "",
        ms ? with_digits(ms->p5) + " \u2013 " + with_digits(ms->p95) : "",
        ms && row.status.sample_rays > 0
            ? with_commas(static_cast<std::uint64_t>(static_cast<double>(row.status.sample_rays) /
                                                     ms->median / 1e3))
            : "",
        row.status.is_ready ? fmt::format("{:.0f} ms", row.status.startup_ms) : "",
        row.status.registers ? std::to_string(*row.status.registers) : ""}) {
    ImGui::TableNextColumn();
    right_aligned_text(figure);
  }
}

void outcome_cell(const VariantRow& row, bool is_reference, Events& events) {
  if (row.has_failed()) {
    text("failed", kErrorColor);
    tooltip(row.status.reason);
    ImGui::SameLine();
    if (ImGui::SmallButton("Retry")) events.emplace_back(event::VariantRetried{row.id});
  } else if (row.is_starting() || !row.status.difference) {
    text("starting\u2026", kMutedColor);
  } else if (row.is_reloading()) {
    text("compiling\u2026", kMutedColor);
  } else if (is_reference) {
    text("reference", kMutedColor);
  } else if (row.status.difference->differing == 0) {
    text("identical", kGoodColor);
  } else {
    text(with_commas(row.status.difference->differing) + " differ", kWarnColor);
  }
}

void variant_rows(const VariantTable& variants, Events& events) {
  for (std::size_t i = 0; i < variants.rows().size(); ++i) {
    const VariantRow& row = variants.rows()[i];
    ImGui::PushID(static_cast<int>(row.id));
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    name_cell(row, i + 1, &row == variants.shown(), events);
    ImGui::TableNextColumn();
    if (ImGui::RadioButton("##reference", &row == variants.reference()))
      events.emplace_back(event::ReferenceChosen{row.id});
    tooltip(fmt::format("Make it the reference (Shift+{})", i + 1));
    figure_cells(row);
    ImGui::TableNextColumn();
    outcome_cell(row, &row == variants.reference(), events);
    ImGui::TableNextColumn();
    if (ImGui::SmallButton("\u00d7")) events.emplace_back(event::VariantRemoved{row.id});
    tooltip("Remove");
    ImGui::PopID();
  }
}

void variant_grid(const VariantTable& variants, Events& events) {
  struct Column {
    const char* title;
    float ems;
    bool is_figure;
  };
  constexpr std::array<Column, 9> kColumns{{{"Variant", 0, false},
                                            {"Ref.", 1.8f, false},
                                            {"ms/sample", 5, true},
                                            {"p5 \u2013 p95", 7.2f, true},
                                            {"Mrays/s", 3.7f, true},
                                            {"Start-up", 4.2f, true},
                                            {"Regs", 2.3f, true},
                                            {"Pixels", 7.6f, false},
                                            {"", 1.5f, false}}};
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.3f), 0});
  if (ImGui::BeginTable("variants", kColumns.size(), ImGuiTableFlags_BordersInnerH)) {
    for (const Column& column : kColumns) {
      ImGui::TableSetupColumn(
          column.title,
          column.ems > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
          em(column.ems));
    }
    for (const Column& column : kColumns) {
      ImGui::TableNextColumn();
      column.is_figure ? right_aligned_text(column.title, kMutedColor)
                       : text(column.title, kMutedColor);
    }
    variant_rows(variants, events);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
}

void folding_button(bool is_open, Events& events) {
  if (ImGui::ArrowButton("##fold", is_open ? ImGuiDir_Down : ImGuiDir_Up))
    events.emplace_back(event::TimingsToggled{});
  tooltip(is_open ? "Fold the variants away" : "Show the timings, and add variants");
  ImGui::SameLine();
}

void adding_row(const ViewerState& state, Events& events) {
  folding_button(true, events);
  std::array<char, 200> typed{};
  ImGui::SetNextItemWidth(em(20));
  if (ImGui::InputTextWithHint("##add", "Add a variant, such as nvrtc:ftz=true", typed.data(),
                               typed.size(), ImGuiInputTextFlags_EnterReturnsTrue) &&
      typed[0] != 0) {
    events.emplace_back(event::VariantAdded{std::string(trim(typed.data()))});
  }
  for (const BackendStatus& backend : state.backends) {
    if (!backend.obstacle.empty()) continue;
    ImGui::SameLine();
    if (ImGui::Button(("+ " + backend.name).c_str()))
      events.emplace_back(event::VariantAdded{backend.name});
  }
}

void unavailable_rows(const std::vector<BackendStatus>& backends) {
  std::string names;
  for (std::size_t i = 0; i < backends.size(); ++i) {
    const std::string& obstacle = backends[i].obstacle;
    if (obstacle.empty()) continue;
    names += (names.empty() ? "" : ", ") + backends[i].name;
    if (i + 1 < backends.size() && backends[i + 1].obstacle == obstacle) continue;
    wrapped_text(fmt::format("Unavailable: {}, because {}", std::exchange(names, ""),
                             obstacle.substr(0, obstacle.find('\n'))),
                 kMutedColor);
    tooltip(obstacle);
  }
}

}  // namespace

void folded_variants_panel(const ViewerState& state, const Area& area, Events& events) {
  begin_panel("folded", area, ImGuiWindowFlags_NoScrollbar);
  folding_button(false, events);
  const VariantRow* const shown = state.variants.shown();
  const auto ms = shown != nullptr ? shown->spread() : std::nullopt;
  text(ms ? fmt::format("{} on {}: {} ms a sample", shown->name, shown->status.device,
                        with_digits(ms->median))
          : "starting\u2026",
       kMutedColor);
  ImGui::End();
}

void variants_panel(const ViewerState& state, const Area& area, Events& events) {
  begin_panel("variants", area);
  variant_grid(state.variants, events);
  adding_row(state, events);
  for (const VariantRow& row : state.variants.rows()) {
    const bool is_listed_below = row.status.failure == ExitCode::kUnavailable;
    if (row.has_failed() && !is_listed_below)
      wrapped_text(row.name + ": " + row.status.reason, kErrorColor);
  }
  unavailable_rows(state.backends);
  ImGui::End();
}

}  // namespace spherelab
