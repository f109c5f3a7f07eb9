#include "backends/accel/accel.h"

#include <algorithm>
#include <cmath>

#include "backends/accel/builders.h"
#include "backends/accel/loose.h"

namespace spherelab {
namespace {

using kernel::kMaxLooseSpheres;

Accel index_of_tiny_scene(Device& device, const kernel::Sphere* spheres, std::uint32_t count) {
  const std::vector<kernel::Sphere> all = device.fetch(spheres, count);
  std::vector<kernel::Member> members;
  members.reserve(count);
  for (const kernel::Sphere& sphere : all) {
    members.push_back(member_of(sphere, static_cast<std::uint32_t>(members.size())));
  }
  Accel accel;
  accel.geometry.spheres = spheres;
  kernel::LooseSpheres& loose = accel.geometry.loose = loose_spheres(members, HUGE_VALF);
  const std::vector<kernel::LooseSet> table = find_sightlines(all, loose);
  if (count > 0) loose.sightlines = accel.keep(device.copy_of(table), table.size());
  return accel;
}

/// A few spheres that stand out would make a grid coarse or a tree's boxes large. They are those
/// that a whole octave parts from the first sphere for which there is no loose slot.
float least_loose_size(Device& device, const kernel::Sphere* spheres, std::uint32_t count) {
  if (count <= kMaxLooseSpheres) return HUGE_VALF;
  const auto counted = device.make_zeroed<std::uint32_t>(kernel::kOctaves);
  device.run(kernel::CountOctaves{spheres, counted.get()}, count);
  const std::vector<std::uint32_t> counts = device.fetch(counted.get(), kernel::kOctaves);
  std::uint32_t octave = kernel::kOctaves;
  for (std::uint32_t larger = 0; larger <= kMaxLooseSpheres;) larger += counts.at(--octave);
  constexpr int kOctaveOfOne = 127;
  return std::ldexp(4.0f, static_cast<int>(octave) - kOctaveOfOne);
}

}  // namespace

Accel build_accel(Device& device, const kernel::Sphere* spheres, std::uint32_t count,
                  AccelChoice choice, const kernel::Capsules& capsules) {
  if (count <= kMaxLooseSpheres && !capsules.exist())
    return index_of_tiny_scene(device, spheres, count);

  Accel accel;
  accel.geometry.spheres = spheres;
  accel.geometry.capsules = capsules;
  accel.bulk = {spheres, count, least_loose_size(device, spheres, std::min(count, capsules.first)),
                capsules.first};
  accel.sample = sample_of(device, accel.bulk);

  const kernel::Reach reach{accel.sample.middle, accel.sample.surroundings};
  const auto surveyed = device.make_zeroed<kernel::Survey>(1);
  device.run(kernel::TakeSurvey{accel.bulk, reach, surveyed.get()}, count);
  const kernel::Survey survey = device.fetch(surveyed.get());
  accel.geometry.loose =
      loose_spheres({survey.loose, survey.loose + survey.loose_count}, survey.size.value());

  if (choice != AccelChoice::kBvh && try_build_grid(device, reach, survey, accel)) {
    accel.geometry.index_kind = kernel::IndexKind::kGrid;
    if (survey.stray_count > 0) build_bvh(device, reach, survey.stray_count, accel);
  } else {
    constexpr kernel::Reach kNowhere{{}, {{1, 1, 1}, {-1, -1, -1}}};
    accel.geometry.index_kind = kernel::IndexKind::kTree;
    build_bvh(device, kNowhere, count - survey.loose_count, accel);
  }
  device.finish();
  return accel;
}

}  // namespace spherelab
