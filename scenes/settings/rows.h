#pragma once

#include <tuple>
#include <vector>

#include "scenes/settings/codecs.h"

namespace spherelab {

// The parts of the table of settings, in its order, and how a row is made.

std::vector<Setting> camera_rows();
std::vector<Setting> render_rows();
std::vector<Setting> annotation_rows();
std::vector<Setting> data_rows();
std::vector<Setting> style_rows();
std::vector<Setting> reading_rows();

namespace codec {

template <class Group, class All>
auto& part_of(All& all) {
  using Part = std::conditional_t<std::is_const_v<All>, const Group&, Group&>;
  return std::get<Part>(std::tie(all.camera, all.render, all.display, all.finish, all.data,
                                 all.data.reading, all.data.arrangement, all.data.style,
                                 all.annotations));
}

/// `member` holds a T, or an optional one.
template <class Group, class Member, class T>
Setting row(Key key, Member Group::*member, const Codec<T>& kind, std::string_view help) {
  constexpr bool kIsPicture =
      std::is_same_v<Group, RenderSettings> || std::is_same_v<Group, DisplaySettings> ||
      std::is_same_v<Group, FinishSettings> || std::is_same_v<Group, Annotations>;
  const Key table = std::is_same_v<Group, Camera> ? "camera" : kIsPicture ? "render" : "particles";
  const auto get = [member, write = kind.write](const Settings& all) {
    const std::optional<T> held(part_of<Group>(all).*member);
    return held ? write(*held) : std::nullopt;
  };
  const auto off = get(Settings{}) ? std::nullopt : kind.off;
  const auto set = [member, read = kind.read, off](Settings& all, Key name, const Value& value) {
    part_of<Group>(all).*member = value == off ? Member{} : Member(read(name, value));
  };
  return {table, key, kind.placeholder, help, set, get, kind.takes_text, false, off};
}

}  // namespace codec

}  // namespace spherelab
