#pragma once

#include <deque>
#include <map>

#include "api/editable_scene.h"
#include "api/stored_pixels.h"

namespace spherelab {

/// A scene, and what is kept from one of its pictures to the next.
class SceneState : public EditableScene {
 public:
  using EditableScene::EditableScene;

  void use_code(const UserCodeFiles& files);

  /// Settles the scene for these variants. Their kernels are built again if their files have
  /// changed.
  void prepare_for(const std::vector<NamedVariant>& variants);

  Rendering render(const std::string& text, bool stays_in_place);

 private:
  double take_tree_ms();
  void keep_few_on_gpu(const std::shared_ptr<const StoredPixels>& newest);

  std::map<std::string, std::string> code_digests_;  ///< By the name of a variant.
  std::deque<std::weak_ptr<const StoredPixels>> on_gpu_;
  double told_tree_ms_ = 0;
};

class SphereScene::State : public SceneState {
 public:
  using SceneState::SceneState;
};

/// Throws an InputError for a negative ordinal.
Registry registry_on(int gpu, UserCode code = {});

}  // namespace spherelab
