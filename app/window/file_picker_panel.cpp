#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "app/window/panels.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

/// A file's name may have any bytes.
std::string printable(std::string_view name) {
  std::string spelled;
  for (const char c : as_utf8(name)) {
    const auto byte = static_cast<unsigned char>(c);
    spelled += byte < ' ' ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return spelled;
}

/// While a field is active it has its own copy of the text, which must follow the picker's.
int follow_picker(ImGuiInputTextCallbackData* field) {
  const std::string& typed = *static_cast<const std::string*>(field->UserData);
  if (field->EventFlag != ImGuiInputTextFlags_CallbackAlways) return 0;
  if (ImGui::IsItemActivated()) field->SelectionStart = field->SelectionEnd = field->CursorPos;
  if (typed == field->Buf) return 0;
  field->DeleteChars(0, field->BufTextLen);
  field->InsertChars(0, typed.c_str());
  return 0;
}

void path_field(const FilePicker& picker, Events& events) {
  constexpr std::size_t kLongestPath = 4096;
  // It asks for Tab and the arrows only so that they stay in it. They arrive as KeyPresses.
  constexpr ImGuiInputTextFlags kFlags =
      ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_CallbackEdit |
      ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory;
  std::string wanted = picker.typed();
  std::string buffer = wanted;
  buffer.resize(kLongestPath);
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##path", "Type a part of a name, or a path", buffer.data(),
                           buffer.size(), kFlags, follow_picker, &wanted);
  buffer.resize(buffer.find('\0'));
  if (buffer != wanted) events.emplace_back(event::PickerTyped{buffer});
}

/// Scrolls no farther than it must, and only when the cursor has moved.
void keep_in_view(std::size_t cursor) {
  if (!has_changed("cursor", static_cast<int>(cursor))) return;
  const float height = ImGui::GetTextLineHeightWithSpacing();
  const float top = static_cast<float>(cursor) * height;
  const float margin = ImGui::GetWindowHeight() - height - 2 * ImGui::GetStyle().WindowPadding.y;
  ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), top - margin), top));
}

void entry_list(const FilePicker& picker, Events& events) {
  ImGui::BeginChild("entries", {0, -ImGui::GetFrameHeightWithSpacing()}, true);
  keep_in_view(picker.cursor());
  for_visible_rows(picker.row_count(), [&](std::size_t index) {
    const FolderEntry& entry = picker.row(index);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (selectable_row(index == picker.cursor() ? kShownColor : 0)) {
      events.emplace_back(event::PickerMoved{static_cast<std::int64_t>(index - picker.cursor())});
      events.emplace_back(event::PickerAccepted{});
    }
    place_text(corner, {0, 0}, printable(entry.name) + (entry.is_folder ? "/" : ""),
               entry.is_folder ? variant_color(0)
               : entry.suits   ? kTextColor
                               : kMutedColor);
  });
  if (!picker.is_listed()) {
    text("Reading the folder\u2026", kMutedColor);
  } else if (!picker.error().empty()) {
    wrapped_text("This folder cannot be listed: " + picker.error(), kErrorColor);
  } else if (picker.row_count() == 0) {
    text("Nothing matches. Enter tries the name as it is typed.", kMutedColor);
  }
  ImGui::EndChild();
}

}  // namespace

void file_picker_panel(const FilePicker& picker, Events& events) {
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({whole.x / 2, whole.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({std::min(em(40), whole.x), std::min(em(32), whole.y)});
  const std::string title = fmt::format("Choose the {}###picker", kFileKindNames.of(picker.kind()));
  bool stays = true;
  ImGui::OpenPopup(title.c_str());
  if (!ImGui::BeginPopupModal(title.c_str(), &stays,
                              ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
    if (!stays) events.emplace_back(event::PickerClosed{});
    return;
  }
  wrapped_text(printable(picker.folder().native()), kMutedColor);
  path_field(picker, events);
  entry_list(picker, events);
  if (bool shows_all = picker.shows_all(); checkbox("All files", shows_all))
    events.emplace_back(event::PickerWidened{shows_all});
  ImGui::SameLine();
  right_aligned_text("Up and Down move, Enter opens, Esc closes", kMutedColor);
  ImGui::EndPopup();
}

}  // namespace spherelab
