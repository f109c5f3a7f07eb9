#include <fmt/core.h>

#include "app/window/panels.h"
#include "scenes/model/checked.h"

namespace spherelab {
namespace {

void column_table(const PickedParticle& particle) {
  if (ImGui::BeginTable("columns", 4, ImGuiTableFlags_SizingStretchProp)) {
    for (const auto& [name, value] : particle.columns) {
      ImGui::TableNextColumn();
      text(name, kMutedColor);
      ImGui::TableNextColumn();
      text(value);
      tooltip(fmt::format("{} = {}", name, value));
    }
    ImGui::EndTable();
  }
}

void sphere_fields(SphereEdit edit, Events& events) {
  const float step = std::abs(edit.sphere.radius) / 100;
  Material& material = edit.material;
  field_name("Center");
  bool changed = ImGui::DragFloat3("##center", &edit.sphere.center.x, step, 0, 0, "%.4g",
                                   ImGuiSliderFlags_NoRoundToFormat);
  field_name("Radius");
  changed |= ImGui::DragFloat("##radius", &edit.sphere.radius, step, 0, 0, "%.4g",
                              ImGuiSliderFlags_NoRoundToFormat);
  field_name("Material");
  changed |= choose("material", kMaterialKindNames, material.kind);
  changed |= color_field("Color", &edit.color.x);
  if (material.kind != MaterialKind::kDiffuse)
    changed |= slider("Roughness", material.roughness, 0, 1, "%.2f");
  if (material.kind == MaterialKind::kMetal && material.roughness == 0)
    changed |= slider("Fuzz", material.fuzz, 0, 1, "%.2f");
  if (material.kind == MaterialKind::kGlass) {
    changed |= slider("Index", material.ior, 1, 2.5, "%.2f");
    changed |= slider("Clarity", material.transparency, 0, 1, "%.2f");
  }
  changed |= color_field("Emission", &material.emission.x, ImGuiColorEditFlags_HDR);
  if (changed) events.emplace_back(event::SphereChanged{edit});
}

}  // namespace

void picked_section(const ViewerState& state, Events& events) {
  heading(state.particle ? state.particle->title
                         : fmt::format("Sphere {}", state.selection->index));
  ImGui::SameLine(ImGui::GetWindowWidth() - em(4.6f));
  if (ImGui::SmallButton("Done")) events.emplace_back(event::Deselected{});
  if (state.particle) column_table(*state.particle);
  if (state.selection && (!state.particle || folding_heading("Edit this sphere", false)))
    sphere_fields(*state.selection, events);
}

}  // namespace spherelab
