#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/window/theme.h"
#include "support/text/names.h"

// Users' text is only ever drawn through these, so that "%" and "##" in it stay text.

namespace spherelab {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }

struct Area {
  ImVec2 corner, size;

  ImVec2 end() const { return corner + size; }
  ImVec2 at(float x, float y) const { return corner + ImVec2(size.x * x, size.y * y); }
};

void text(std::string_view words, ImU32 color = kTextColor, ImFont* font = nullptr);
void wrapped_text(std::string_view words, ImU32 color = kTextColor);
void right_aligned_text(std::string_view words, ImU32 color = kTextColor);
void heading(std::string_view title);
/// One that the user opens and closes. Returns whether it is open.
bool folding_heading(const char* title, bool is_open_at_first);

/// For the last item, while the mouse is on it.
void tooltip(std::string_view words);

/// `pivot` is the point of the text that lies at `position`: (0, 0) is its top left, (1, 1) its
/// bottom right. A plate is a dark ground that keeps it readable on a picture.
void place_text(ImVec2 position, ImVec2 pivot, std::string_view words, ImU32 color = kTextColor);
void place_plate(ImVec2 position, ImVec2 pivot, std::string_view words, ImU32 color = kTextColor);

/// A window that fills `area` and cannot be moved. It needs an ImGui::End.
void begin_panel(const char* id, const Area& area, ImGuiWindowFlags flags = 0);

/// Writes a field's name, and leaves the rest of the line to the next item.
void field_name(const char* name);

/// A line of buttons, one of them lit. Returns the one that was pressed.
std::optional<std::size_t> choice(const char* id, NameList words, std::size_t chosen);

/// Returns whether `value` was changed.
template <class Enum, std::size_t kCount>
bool choose(const char* id, const Names<Enum, kCount>& names, Enum& value) {
  const auto pressed = choice(id, names.words, static_cast<std::size_t>(value));
  if (pressed) value = static_cast<Enum>(*pressed);
  return pressed.has_value();
}

/// A named list that drops down. Returns the word that was picked.
std::optional<std::size_t> menu(const char* name, NameList words, std::string_view shown);

/// Returns whether `is_on` was changed.
bool checkbox(std::string_view label, bool& is_on);

/// For three floats. Returns whether they were changed.
bool color_field(const char* name, float* color, ImGuiColorEditFlags flags = 0);

/// Returns the text when Enter is pressed.
std::optional<std::string> text_field(const char* name, const std::string& value, const char* hint);

/// The same, with a button beside it that sets `browses`.
std::optional<std::string> file_field(const char* name, const std::string& value, const char* hint,
                                      bool& browses);

/// Draws only those that can be seen. Each must be one line of text high.
void for_visible_rows(std::size_t count, const std::function<void(std::size_t)>& draw_row);

/// An empty row on a ground of this colour, for `place_text`. Returns whether it was clicked.
bool selectable_row(ImU32 ground);

/// Whether the current window was last told another value under this name.
bool has_changed(const char* name, int value);

/// Named sliders. Each returns whether `value` was changed.
bool slider(const char* name, double& value, double low, double high, const char* format,
            bool logarithmic = false);
bool slider(const char* name, float& value, double low, double high, const char* format,
            bool logarithmic = false);
bool slider(const char* name, std::uint32_t& value, double low, double high, bool logarithmic);

}  // namespace spherelab
