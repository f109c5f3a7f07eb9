#include <GLFW/glfw3.h>

#include <array>

#include "app/window/panels.h"
#include "scenes/settings/table.h"

namespace spherelab {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 21> kHelp{{
    {"Drag", "Orbit"},
    {"Right-drag, Shift+drag", "Pan"},
    {"Wheel", "Move nearer or farther"},
    {"Click", "Focus on a sphere, and edit it"},
    {"F", "Frame all the spheres"},
    {"R", "Back to the scene's own camera"},
    {"Space, Left, Right", "Play or pause a trajectory or a shader's time; step through frames"},
    {"1 to 9", "Show that variant; with Shift, make it the reference"},
    {"O, Shift+O", "Next or previous overlay"},
    {"V, Shift+V", "Color, normals, depth, sphere index or traversal cost"},
    {"Ctrl+wheel, + and -, 0", "Zoom in on pixels, out, and back to the whole picture"},
    {"W", "Go to the worst pixel, and replay it"},
    {"K", "The code pane: source, PTX and SASS"},
    {"B", "Find the source lines that make the two variants differ"},
    {"Ctrl+O", "Open a scene or data file"},
    {"S, Shift+S, Ctrl+S", "Save the picture, the overlay or the scene"},
    {"C", "Copy the render command for this view"},
    {"Tab", "Hide or show the panels"},
    {"F1, H", "This help"},
    {"Esc", "Close what is open, and let go of a sphere"},
    {"Ctrl+Q", "Quit"},
}};

template <class Enum>
Enum cycled(Enum value, std::size_t count, bool backwards) {
  return static_cast<Enum>((static_cast<std::size_t>(value) + (backwards ? count - 1 : 1)) % count);
}

std::optional<Event> event_for_letter(const KeyPress& press, const ViewerState& state) {
  using Kind = WorkerCommand::Kind;
  Look look = state.look;
  Settings settings = state.settings;
  switch (press.letter) {
    case 'f':
      return WorkerCommand{Kind::kReframe};
    case 'r':
      return event::CameraReset{};
    case 'o':
      if (press.controlled) return event::PickerOpened{FileKind::kScene};
      look.mode = cycled(look.mode, kViewModeNames.words.size(), press.shifted);
      return event::LookChanged{look};
    case 'v':
      settings.render.aov = cycled(settings.render.aov, kAovNames.words.size(), press.shifted);
      return event::SettingsChanged{settings};
    case '+':
    case '=':
      return event::Magnified{2, 0.5, 0.5};
    case '-':
      return event::Magnified{0.5, 0.5, 0.5};
    case 'w':
      return event::WorstPixelAsked{};
    case 's':
      return WorkerCommand{press.controlled ? Kind::kSaveScene
                           : press.shifted  ? Kind::kSaveOverlay
                                            : Kind::kSavePicture};
    case 'c':
      return WorkerCommand{Kind::kMakeCommand};
    case 'k':
      return event::CodePaneToggled{};
    case 'b':
      return event::BlameAsked{};
    case 'h':
      return event::HelpToggled{};
    case 'q':
      return press.controlled ? std::optional<Event>(event::Closed{}) : std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Event> event_for_key(const KeyPress& press, const ViewerState& state) {
  // Digits go by their place on the keyboard, where some layouts print other signs.
  const auto row = static_cast<std::size_t>(press.key - GLFW_KEY_1);
  if (press.key <= GLFW_KEY_9 && row < state.variants.rows().size()) {
    const VariantId id = state.variants.rows()[row].id;
    return press.shifted ? Event(event::ReferenceChosen{id}) : Event(event::VariantShown{id});
  }
  switch (press.key) {
    case GLFW_KEY_0:
      return event::Magnified{0, 0, 0};
    case GLFW_KEY_SPACE:
      return event::PlayToggled{};
    case GLFW_KEY_LEFT:
    case GLFW_KEY_RIGHT:
      return event::FrameChosen{std::int64_t{state.settings.data.frame} +
                                (press.key == GLFW_KEY_LEFT ? -1 : 1)};
    case GLFW_KEY_TAB:
      return event::PanelsToggled{};
    case GLFW_KEY_F1:
      return event::HelpToggled{};
    case GLFW_KEY_ESCAPE:
      if (state.shows_help) return event::HelpToggled{};
      if (state.shows_code && state.replay.empty()) return event::CodePaneToggled{};
      return state.replay.empty() ? Event(event::Deselected{}) : Event(event::ReplayClosed{});
    default:
      return event_for_letter(press, state);
  }
}

std::optional<Event> event_for_picker_key(const KeyPress& press) {
  constexpr std::int64_t kPage = 16;
  switch (press.key) {
    case GLFW_KEY_UP:
      return event::PickerMoved{-1};
    case GLFW_KEY_DOWN:
      return event::PickerMoved{1};
    case GLFW_KEY_PAGE_UP:
      return event::PickerMoved{-kPage};
    case GLFW_KEY_PAGE_DOWN:
      return event::PickerMoved{kPage};
    case GLFW_KEY_TAB:
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER:
      return press.is_repeat ? std::nullopt : std::optional<Event>(event::PickerAccepted{});
    case GLFW_KEY_ESCAPE:
      return event::PickerClosed{};
    default:
      return std::nullopt;
  }
}

void help_panel(Events& events) {
  bool stays = true;
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({whole.x / 2, whole.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::Begin("Mouse and keys", &stays,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse);
  for (const auto& [keys, effect] : kHelp) {
    text(keys, kTextColor, bold_font());
    ImGui::SameLine(em(14));
    text(effect);
  }
  ImGui::End();
  if (!stays) events.emplace_back(event::HelpToggled{});
}

}  // namespace spherelab
