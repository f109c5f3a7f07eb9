#pragma once

#include <imgui.h>

#include <cstddef>

namespace spherelab {

/// Sets Dear ImGui's fonts, sizes and colours for a screen of this scale.
void apply_theme(float scale);

ImFont* bold_font();
ImFont* mono_font();

/// The unit of all layout: the height of the text.
inline float em(float count = 1) { return ImGui::GetFontSize() * count; }

constexpr ImU32 kTextColor = IM_COL32(226, 229, 234, 255);
constexpr ImU32 kMutedColor = IM_COL32(142, 149, 161, 255);
constexpr ImU32 kGoodColor = IM_COL32(112, 208, 154, 255);
constexpr ImU32 kWarnColor = IM_COL32(245, 184, 92, 255);
constexpr ImU32 kErrorColor = IM_COL32(255, 125, 115, 255);
constexpr ImU32 kAccentColor = IM_COL32(58, 112, 196, 255);
constexpr ImU32 kShownColor = IM_COL32(38, 58, 92, 255);
constexpr ImU32 kLineColor = IM_COL32(56, 61, 71, 255);
constexpr ImU32 kPlateColor = IM_COL32(16, 18, 22, 225);

/// From a palette that colour-blind readers can tell apart.
ImU32 variant_color(std::size_t index);

}  // namespace spherelab
