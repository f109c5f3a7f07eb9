#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "app/window/panels.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

constexpr ImU32 kBlamedColor = IM_COL32(84, 56, 24, 255);
constexpr std::size_t kLongestSourceLine = 500;

/// In the current font, which is the fixed-width one.
float columns(std::size_t count) { return ImGui::CalcTextSize("0").x * static_cast<float>(count); }

/// Rows of fixed-width text that fill the rest of the window. `end_rows` ends them.
void begin_rows(std::size_t longest) {
  ImGui::PushFont(mono_font());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, std::round(em(0.13f))});
  ImGui::SetNextWindowContentSize(
      {std::max(columns(longest + 1),
                ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize),
       0});
  ImGui::BeginChild("rows", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
}

void end_rows() {
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

/// A row that can be seen already stays where it is.
void scroll_to(std::size_t row) {
  const float height = ImGui::GetTextLineHeightWithSpacing();
  const float top = static_cast<float>(row) * height;
  const float room = ImGui::GetWindowHeight();
  if (top < ImGui::GetScrollY() || top + 2 * height > ImGui::GetScrollY() + room)
    ImGui::SetScrollY(std::max(top - room / 3, 0.0f));
}

/// Returns whether it was clicked. A blamed row has a bar, which also shows when it is selected.
bool code_row(bool is_selected, bool is_blamed) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool clicked = selectable_row(is_selected ? kShownColor : is_blamed ? kBlamedColor : 0);
  if (is_blamed)
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(em(0.2f), em()), kWarnColor);
  return clicked;
}

std::string blame_text(const BlameRow& row) {
  if (!row.differing) return row.cause;
  return fmt::format("{}: {} pixels differ, {} of them visibly", row.cause,
                     with_commas(*row.differing), with_commas(row.differing_8bit.value_or(0)));
}

int instructions_at(const AssemblyView& view, int line) {
  const auto found = view.instructions.find(line);
  return found != view.instructions.end() ? found->second : 0;
}

void source_row(const CodeView& code, int line, Events& events) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const BlameRow* const blame = code.blame_for(line);
  if (code_row(line == code.line(), blame != nullptr))
    events.emplace_back(event::LineSelected{code.file(), line == code.line() ? 0 : line});
  const int first = instructions_at(code.sides()[0].ptx, line);
  const int second = instructions_at(code.sides()[1].ptx, line);
  if (first + second > 0 || blame != nullptr) {
    tooltip(fmt::format("{} and {} PTX instructions{}", first, second,
                        blame != nullptr ? "\n" + blame_text(*blame) : ""));
  }
  place_text(corner + ImVec2(columns(6), 0), {1, 0}, std::to_string(line), kMutedColor);
  // Lines that gave no code are dim, unless there is no telling.
  const bool has_code = first + second > 0 || (code.sides()[0].ptx.instructions.empty() &&
                                               code.sides()[1].ptx.instructions.empty());
  place_text(corner + ImVec2(columns(7), 0), {0, 0},
             code.source()[static_cast<std::size_t>(line - 1)].substr(0, kLongestSourceLine),
             has_code ? kTextColor : kMutedColor);
}

void source_view(const CodeView& code, Events& events) {
  if (const auto chosen = menu("Source", code.files(), code.file()))
    events.emplace_back(event::LineSelected{std::string(code.files()[*chosen]), 0});
  if (code.source().size() == 0 && !code.file().empty())
    return wrapped_text("There is no text for this file.", kMutedColor);
  begin_rows(std::min(code.source().longest(), kLongestSourceLine) + 7);
  for_visible_rows(code.source().size(),
                   [&](std::size_t row) { source_row(code, static_cast<int>(row + 1), events); });
  const bool is_other_file =
      has_changed("file", static_cast<int>(ImGui::GetID(code.file().c_str())));
  if (has_changed("jumps", code.jumps()) && (code.line() > 0 || is_other_file))
    scroll_to(static_cast<std::size_t>(std::max(code.line() - 1, 0)));
  end_rows();
}

void assembly_row(const Listing& listing, const AssemblyView& view, std::size_t row,
                  bool marks_selection, Events& events) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const std::uint32_t number = view.assembly->origin_of_row[row];
  const std::vector<Place>& origin = view.assembly->origins[number];
  if (code_row(marks_selection && view.is_selected[number],
               marks_selection && view.is_blamed[number]) &&
      !origin.empty())
    events.emplace_back(
        event::LineSelected{listing.sources[origin[0].source].name, origin[0].line});
  if (ImGui::IsItemHovered() && !origin.empty()) {
    std::string calls;
    for (const Place place : origin) {
      calls += fmt::format("{}{}:{}", calls.empty() ? "" : "\nfrom ",
                           listing.sources[place.source].name, place.line);
    }
    tooltip(calls);
  }
  place_text(corner, {0, 0}, view.rows[row],
             view.rows[row].starts_with(' ') ? kTextColor : kMutedColor);
}

void assembly_view(const ViewerState& state, const Listing& listing, const AssemblyView& view,
                   Events& events) {
  const CodeView& code = state.code;
  const bool has_lines = view.assembly->origins.size() > 1;
  const bool is_narrowed = code.line() > 0 && has_lines && !state.shows_context;
  if (!view.assembly->note.empty()) wrapped_text(view.assembly->note, kWarnColor);
  if (view.rows.size() == 0) return;
  if (code.line() > 0 && has_lines) {
    const int count = instructions_at(view, code.line());
    text(fmt::format("{} instruction{} from line {}", count, count == 1 ? "" : "s", code.line()),
         kMutedColor);
  }
  if (is_narrowed && view.selected_rows.empty()) return;
  begin_rows(view.rows.longest());
  for_visible_rows(is_narrowed ? view.selected_rows.size() : view.rows.size(), [&](std::size_t i) {
    assembly_row(listing, view, is_narrowed ? view.selected_rows[i] : i, !is_narrowed, events);
  });
  if (has_changed("jumps", code.jumps()) && !view.selected_rows.empty())
    scroll_to(is_narrowed ? 0 : view.selected_rows.front());
  end_rows();
}

void assembly_panel(const ViewerState& state, std::size_t side, bool is_sass, const Area& area,
                    Events& events) {
  const VariantRow* const row = state.variants.pair_to_read()[side];
  const ListingView& view = state.code.sides()[side];
  begin_panel(fmt::format("assembly {} {}", side, is_sass).c_str(), area);
  text(is_sass ? "SASS" : "PTX", kTextColor, bold_font());
  if (row != nullptr) {
    ImGui::SameLine();
    text(row->name, variant_color(row->color));
    tooltip(fmt::format("{}\n{}", row->name, side == 0 ? "The reference" : "The shown variant"));
  }
  if (view.listing) {
    assembly_view(state, *view.listing, is_sass ? view.sass : view.ptx, events);
  } else if (row != nullptr) {
    text("Compiling\u2026", kMutedColor);
  }
  ImGui::End();
}

void blame_list(const CodeView& code, Events& events) {
  const BlameStatus& blame = *code.blame();
  for (const std::string& note : blame.notes) wrapped_text(note, kMutedColor);
  if (blame.lines.empty()) return;
  text(fmt::format("Pixels that each line changes, of {} \u00d7 {} at {} samples",
                   blame.picture.width, blame.picture.height, blame.picture.samples),
       kMutedColor);
  const auto summary = [](const BlameRow& row) {
    const std::string name = std::filesystem::path(row.file).filename();
    return fmt::format("{:>10}  {}  {}", row.differing ? with_commas(*row.differing) : "?",
                       name.empty() ? "(no line)" : fmt::format("{}:{}", name, row.line), row.text);
  };
  std::size_t longest = 0;
  for (const BlameRow& row : blame.lines) longest = std::max(longest, summary(row).size());
  begin_rows(longest);
  for_visible_rows(blame.lines.size(), [&](std::size_t i) {
    const BlameRow& row = blame.lines[i];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (code_row(row.file == code.file() && row.line == code.line(), false) && !row.file.empty())
      events.emplace_back(event::LineSelected{row.file, row.line});
    tooltip(blame_text(row));
    place_text(corner, {0, 0}, summary(row));
  });
  end_rows();
}

void blame_panel(const ViewerState& state, const Area& area, Events& events) {
  begin_panel("blame", area);
  if (ImGui::Button("Find the lines that differ")) events.emplace_back(event::BlameAsked{});
  tooltip("Renders with one line of the shown variant at a time, which takes some seconds (B)");
  if (state.is_blaming) {
    ImGui::SameLine();
    text("Trying them one by one\u2026", kMutedColor);
  }
  if (state.code.blame()) blame_list(state.code, events);
  ImGui::End();
}

void top_bar(const ViewerState& state, const Area& area, Events& events) {
  begin_panel("code", area, ImGuiWindowFlags_NoScrollbar);
  if (ImGui::Button("Back to the picture")) events.emplace_back(event::CodePaneToggled{});
  ImGui::SameLine();
  if (bool is_on = state.shows_context; checkbox("All instructions", is_on))
    events.emplace_back(event::ContextToggled{});
  ImGui::SameLine(0, em(1.5f));
  const auto& listing = state.code.sides()[1].listing;
  if (!state.message.empty()) {
    text(std::string_view(state.message).substr(0, state.message.find('\n')), kWarnColor);
    tooltip(state.message);
  } else if (state.is_listing) {
    text("Compiling\u2026", kMutedColor);
  } else if (listing) {
    text(fmt::format("For sm_{}. Click a line to see its instructions.", listing->architecture),
         kMutedColor);
  }
  ImGui::End();
}

}  // namespace

void code_panel(const ViewerState& state, const Area& area, Events& events) {
  const float bar = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
  top_bar(state, {area.corner, {area.size.x, bar}}, events);
  const Area body{area.corner + ImVec2(0, bar), area.size - ImVec2(0, bar)};
  const auto part = [&](float left, float top, float right, float bottom) {
    const auto rounded = [](ImVec2 at) { return ImVec2(std::round(at.x), std::round(at.y)); };
    const ImVec2 corner = rounded(body.at(left, top));
    return Area{corner, rounded(body.at(right, bottom)) - corner};
  };
  constexpr std::array<float, 3> kColumns{0.42f, 0.71f, 1};
  const float seam = state.code.blame() ? 0.65f : 1 - bar / body.size.y;
  begin_panel("source", part(0, 0, kColumns[0], seam));
  source_view(state.code, events);
  ImGui::End();
  blame_panel(state, part(0, seam, kColumns[0], 1), events);
  for (const std::size_t side : {0U, 1U}) {
    assembly_panel(state, side, false, part(kColumns[side], 0, kColumns[side + 1], 0.5f), events);
    assembly_panel(state, side, true, part(kColumns[side], 0.5f, kColumns[side + 1], 1), events);
  }
}

}  // namespace spherelab
