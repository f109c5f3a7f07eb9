#include "app/window/theme.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>

#include "support/files/user_folder.h"
#include "support/image/text.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// Every distribution has the DejaVu fonts, each in a folder of its own choosing.
std::map<fs::path, fs::path> installed_fonts() {
  std::map<fs::path, fs::path> by_name;
  for (const fs::path& data : {user_folder("XDG_DATA_HOME", ".local/share").value_or("/usr/share"),
                               fs::path("/usr/local/share"), fs::path("/usr/share")}) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(data / "fonts", error), end; entry != end;
         entry.increment(error)) {
      by_name.try_emplace(entry->path().filename(), entry->path());
    }
  }
  return by_name;
}

void load_fonts(float scale) {
  // Latin, Greek, Cyrillic and punctuation, for file names.
  static constexpr std::array<ImWchar, 7> kRanges{0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2026, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  config.SizePixels = std::round(15 * scale);
  const auto add_built_in = [&] {
    const auto font = built_in_font();
    auto* const copy = static_cast<unsigned char*>(IM_ALLOC(font.size()));  // The atlas frees it.
    std::copy(font.begin(), font.end(), copy);
    atlas.AddFontFromMemoryTTF(copy, static_cast<int>(font.size()), config.SizePixels, nullptr,
                               kRanges.data());
  };
  const auto installed = installed_fonts();
  const auto add_installed = [&](const char* name) {
    return installed.contains(name) &&
           atlas.AddFontFromFileTTF(installed.at(name).c_str(), config.SizePixels, nullptr,
                                    kRanges.data()) != nullptr;
  };
  add_built_in();
  if (!add_installed("DejaVuSans-Bold.ttf")) add_built_in();
  // Dear ImGui's own font has only Latin-1, but it keeps the columns of a table.
  if (!add_installed("DejaVuSansMono.ttf")) atlas.AddFontDefault(&config);
}

void set_colors(ImGuiStyle& style) {
  const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  set(kTextColor, {ImGuiCol_Text, ImGuiCol_CheckMark});
  set(kMutedColor, {ImGuiCol_TextDisabled});
  set(IM_COL32(27, 30, 36, 255),
      {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg, ImGuiCol_ScrollbarBg});
  set(IM_COL32(42, 46, 55, 255),
      {ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_Header});
  set(kLineColor, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_Button, ImGuiCol_FrameBgHovered,
                   ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive,
                   ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
  set(IM_COL32(58, 112, 196, 150), {ImGuiCol_SliderGrab});  // Its value is written over it.
  set(kAccentColor, {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_SliderGrabActive,
                     ImGuiCol_PlotHistogram});
}

}  // namespace

void apply_theme(float scale) {
  load_fonts(scale);
  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  ImGui::StyleColorsDark();
  set_colors(style);
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {7, 5};
  style.CellPadding = {7, 2};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);
}

ImFont* bold_font() { return ImGui::GetIO().Fonts->Fonts[1]; }
ImFont* mono_font() { return ImGui::GetIO().Fonts->Fonts[2]; }

ImU32 variant_color(std::size_t index) {
  // Okabe and Ito's.
  constexpr std::array<ImU32, 7> kColors{IM_COL32(86, 180, 233, 255),  IM_COL32(0, 178, 130, 255),
                                         IM_COL32(204, 121, 167, 255), IM_COL32(230, 159, 0, 255),
                                         IM_COL32(240, 228, 66, 255),  IM_COL32(213, 94, 0, 255),
                                         IM_COL32(0, 114, 178, 255)};
  return kColors[index % kColors.size()];
}

}  // namespace spherelab
