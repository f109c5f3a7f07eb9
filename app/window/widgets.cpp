#include "app/window/widgets.h"

#include <cfloat>
#include <cmath>
#include <utility>

namespace spherelab {
namespace {

ImVec2 size_of(std::string_view words, float wrap_width = -1) {
  return ImGui::CalcTextSize(words.data(), words.data() + words.size(), false, wrap_width);
}

ImVec2 corner_for(ImVec2 position, ImVec2 pivot, ImVec2 size) {
  return {std::round(position.x - pivot.x * size.x), std::round(position.y - pivot.y * size.y)};
}

std::optional<std::string> entered_text(const char* name, const std::string& value,
                                        const char* hint) {
  constexpr std::size_t kRoomToType = 256;
  std::string typed = value + std::string(kRoomToType, '\0');
  if (!ImGui::InputTextWithHint((std::string("##") + name).c_str(), hint, typed.data(),
                                typed.size(), ImGuiInputTextFlags_EnterReturnsTrue))
    return std::nullopt;
  return typed.substr(0, typed.find('\0'));
}

}  // namespace

void text(std::string_view words, ImU32 color, ImFont* font) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  if (font != nullptr) ImGui::PushFont(font);
  ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                         words.empty() ? nullptr : words.data() + words.size());
  if (font != nullptr) ImGui::PopFont();
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, ImU32 color) {
  ImGui::PushTextWrapPos();
  text(words, color);
  ImGui::PopTextWrapPos();
}

void right_aligned_text(std::string_view words, ImU32 color) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::fmax(ImGui::GetContentRegionAvail().x - size_of(words).x, 0.0f));
  text(words, color);
}

void heading(std::string_view title) {
  if (ImGui::GetCursorPosY() > em(2)) {
    ImGui::Spacing();
    ImGui::Separator();
  }
  text(title, kTextColor, bold_font());
}

bool folding_heading(const char* title, bool is_open_at_first) {
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::PushFont(bold_font());
  const bool is_open = ImGui::TreeNodeEx(
      title, ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth |
                 (is_open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0));
  ImGui::PopFont();
  return is_open;
}

void tooltip(std::string_view words) {
  if (!ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(32));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void place_text(ImVec2 position, ImVec2 pivot, std::string_view words, ImU32 color) {
  ImGui::GetWindowDrawList()->AddText(corner_for(position, pivot, size_of(words)), color,
                                      words.data(), words.data() + words.size());
}

void place_plate(ImVec2 position, ImVec2 pivot, std::string_view words, ImU32 color) {
  const ImVec2 padding(em(0.6f), em(0.3f));
  const float widest = ImGui::GetWindowWidth() - em(4);
  const ImVec2 size = size_of(words, widest) + padding + padding;
  const ImVec2 corner = corner_for(position, pivot, size);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, corner + size, kPlateColor, em(0.25f));
  list.AddText(nullptr, 0, corner + padding, color, words.data(), words.data() + words.size(),
               widest);
}

void begin_panel(const char* id, const Area& area, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(area.corner);
  ImGui::SetNextWindowSize(area.size);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void field_name(const char* name) {
  ImGui::AlignTextToFramePadding();
  text(name, kMutedColor);
  // A longer name pushes its field along.
  ImGui::SameLine(std::fmax(em(6.4f), ImGui::GetCursorPosX() + size_of(name).x + em(0.4f)));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

std::optional<std::size_t> choice(const char* id, NameList words, std::size_t chosen) {
  const float gap = std::round(em(0.12f));
  float spare = ImGui::GetContentRegionAvail().x + gap;
  for (const std::string_view word : words) spare -= size_of(word).x + gap;

  std::optional<std::size_t> pressed;
  ImGui::PushID(id);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    ImGui::PushStyleColor(ImGuiCol_Button,
                          i == chosen ? kAccentColor : ImGui::GetColorU32(ImGuiCol_FrameBg));
    const float width = std::floor(size_of(words[i]).x + spare / static_cast<float>(words.size()));
    if (ImGui::Button(std::string(words[i]).c_str(), {width, 0})) pressed = i;
    ImGui::PopStyleColor();
  }
  ImGui::PopStyleVar();
  ImGui::PopID();
  return pressed;
}

std::optional<std::size_t> menu(const char* name, NameList words, std::string_view shown) {
  field_name(name);
  const ImVec2 corner = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_open =
      ImGui::BeginCombo((std::string("##") + name).c_str(), "", ImGuiComboFlags_HeightLarge);
  list.AddText(corner, kTextColor, shown.data(), shown.data() + shown.size());
  if (!is_open) return std::nullopt;
  std::optional<std::size_t> picked;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (ImGui::Selectable(("##" + std::to_string(i)).c_str(), words[i] == shown)) picked = i;
    ImGui::SameLine();
    text(words[i]);
  }
  ImGui::EndCombo();
  return picked;
}

bool checkbox(std::string_view label, bool& is_on) {
  ImGui::PushID(label.data(), label.data() + label.size());
  const bool changed = ImGui::Checkbox("##box", &is_on);
  ImGui::PopID();
  ImGui::SameLine();
  text(label);
  return changed;
}

bool color_field(const char* name, float* color, ImGuiColorEditFlags flags) {
  field_name(name);
  return ImGui::ColorEdit3((std::string("##") + name).c_str(), color,
                           flags | ImGuiColorEditFlags_Float);
}

std::optional<std::string> text_field(const char* name, const std::string& value,
                                      const char* hint) {
  field_name(name);
  return entered_text(name, value, hint);
}

std::optional<std::string> file_field(const char* name, const std::string& value, const char* hint,
                                      bool& browses) {
  field_name(name);
  ImGui::SetNextItemWidth(-em(2.4f));
  std::optional<std::string> typed = entered_text(name, value, hint);
  ImGui::SameLine();
  browses = ImGui::Button((std::string("\u2026##") + name).c_str(), {-FLT_MIN, 0});
  return typed;
}

void for_visible_rows(std::size_t count, const std::function<void(std::size_t)>& draw_row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count), ImGui::GetTextLineHeightWithSpacing());
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      ImGui::PushID(row);
      draw_row(static_cast<std::size_t>(row));
      ImGui::PopID();
    }
  }
}

bool selectable_row(ImU32 ground) {
  ImGui::PushStyleColor(ImGuiCol_Header, ground);
  const bool clicked = ImGui::Selectable("##row", ground != 0);
  ImGui::PopStyleColor();
  return clicked;
}

bool has_changed(const char* name, int value) {
  return std::exchange(*ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(name), -1), value) !=
         value;
}

bool slider(const char* name, double& value, double low, double high, const char* format,
            bool logarithmic) {
  field_name(name);
  const ImGuiSliderFlags flags =
      ImGuiSliderFlags_NoRoundToFormat | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  return ImGui::SliderScalar((std::string("##") + name).c_str(), ImGuiDataType_Double, &value, &low,
                             &high, format, flags);
}

bool slider(const char* name, float& value, double low, double high, const char* format,
            bool logarithmic) {
  double wide = value;
  if (!slider(name, wide, low, high, format, logarithmic)) return false;
  value = static_cast<float>(wide);
  return true;
}

bool slider(const char* name, std::uint32_t& value, double low, double high, bool logarithmic) {
  double wide = value;
  if (!slider(name, wide, low, high, "%.0f", logarithmic)) return false;
  const auto rounded =
      static_cast<std::uint32_t>(std::lround(std::fmin(std::fmax(wide, low), 1e9)));
  return std::exchange(value, rounded) != rounded;
}

}  // namespace spherelab
