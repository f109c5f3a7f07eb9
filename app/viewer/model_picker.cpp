// The ViewerModel's file picker, and what it does with a chosen file.

#include "app/viewer/model.h"
#include "backends/compile/variant.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// As the user would write it, since it goes into copied commands and saved scenes.
std::string shortened(const fs::path& file, const fs::path& working_folder) {
  const fs::path relative = file.lexically_relative(working_folder);
  return relative.empty() || *relative.begin() == ".." ? file : relative;
}

bool lacks_launch_file(const std::string& variant) {
  const UserCode code = parse_variant(variant).options.user;
  return !code.kernel.empty() && code.launch.empty();
}

}  // namespace

void ViewerModel::on(const event::PickerOpened& opened) {
  state_.picker.emplace(opened.kind, picker_folder_);
  commands_.emplace_back(command::ListFolder{picker_folder_, opened.kind});
}

void ViewerModel::on(const event::PickerTyped& typed) {
  change_picker([&](FilePicker& picker) { picker.type(typed.text); });
}

void ViewerModel::on(const event::PickerMoved& moved) {
  change_picker([&](FilePicker& picker) { picker.move(moved.rows); });
}

void ViewerModel::on(const event::PickerWidened& widened) {
  change_picker([&](FilePicker& picker) { picker.show_all(widened.shows_all); });
}

void ViewerModel::on(const event::PickerAccepted& /*accepted*/) {
  change_picker([](FilePicker& picker) { picker.accept(); });
}

void ViewerModel::on(const event::PickerClosed& /*closed*/) { state_.picker.reset(); }

void ViewerModel::on(const event::FolderListed& listed) {
  change_picker([&](FilePicker& picker) { picker.take(listed.listing); });
}

void ViewerModel::change_picker(const std::function<void(FilePicker&)>& change) {
  if (!state_.picker) return;
  FilePicker& picker = *state_.picker;
  const fs::path before = picker.folder();
  change(picker);
  needs_drawing_ = true;
  if (picker.choice()) {
    if (picker.error().empty()) picker_folder_ = picker.folder();
    use_file(picker.kind(), shortened(*picker.choice(), working_folder_));
    state_.picker.reset();
  } else if (picker.folder() != before) {
    commands_.emplace_back(command::ListFolder{picker.folder(), picker.kind()});
  }
}

void ViewerModel::use_file(FileKind kind, const std::string& path) {
  Variant variant{"auto", {}};
  switch (kind) {
    case FileKind::kScene:
      return on(event::Opened{{path}});
    case FileKind::kEnvironment:
      return on(event::SettingTyped{{"environment", path}});
    case FileKind::kTexture:
      return on(event::SettingTyped{{"texture", path}});
    case FileKind::kKernel:
      variant.options.user.kernel = path;
      break;
    case FileKind::kShader:
      variant = parse_variant(kShaderVariant);
      variant.options.user.shader = path;
      break;
    case FileKind::kLaunch:
      // A kernel with its own signature has failed for want of this.
      if (const VariantRow* row = state_.variants.chosen();
          row != nullptr && row->has_failed() && lacks_launch_file(row->name)) {
        variant = parse_variant(row->name);
        state_.variants.remove(row->id);
      }
      variant.options.user.launch = path;
      break;
  }
  on(event::VariantAdded{variant.name()});
}

}  // namespace spherelab
