#include "backends/session/session.h"

#include <cmath>
#include <set>

#include "scenes/model/projection.h"
#include "support/image/summary.h"
#include "tests/app/quirky_backend.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

/// Each launch of its backend, which `auto` chooses, takes 3 ms. With ftz it writes nothing.
class SessionTest : public testing::Test {
 protected:
  void set(const char* flags) { session.scene().settings = with_flags(session.settings(), flags); }
  bool auto_is_specialized() { return session.renderer({"auto", {}}).variant.options.specialize; }

  Registry backends =
      registry_with([](const KernelOptions& options, kernel::RenderParams& params, Material*) {
        if (options.math.ftz) params.batch.row_count = 0;
      });
  Session session{backends, completed(small_scene("classic", 8, 6, 1))};
};

TEST_F(SessionTest, ReusesItsFilmAndNeverShowsWhatWasInIt) {
  Renderer& plain = session.renderer(parse_variant("quirky"));
  session.render(plain);
  const Rgba* const pixels = session.film_of(plain).view(false).pixels;
  EXPECT_FALSE(std::isnan(pixels[47].alpha));
  session.picture(parse_variant("quirky:ftz=true"));
  EXPECT_EQ(session.film_of(plain).view(false).pixels, pixels);
  EXPECT_TRUE(std::isnan(pixels[0].red) && std::isnan(pixels[47].alpha));
}

TEST_F(SessionTest, RedoesOnlyWhatAChangeCallsFor) {
  const Variant variant = parse_variant("quirky:specialize");
  const std::shared_ptr<Kernel> first = session.renderer(variant).kernel;
  set("--fov=50 --size=5x4");
  EXPECT_TRUE(session.is_on(first->device()));
  EXPECT_EQ(session.renderer(variant).kernel, first);
  session.edit().spheres.back().radius = 2;
  EXPECT_NE(session.renderer(variant).kernel, first);
  EXPECT_EQ(hash_of(session.picture(variant).image), hash_of(render("cpu", session.scene()).image));
}

TEST_F(SessionTest, AutoSpecialisesOneLongPicture) {
  EXPECT_FALSE(auto_is_specialized());
  set("--samples=1000000");
  EXPECT_TRUE(auto_is_specialized());
  EXPECT_TRUE(contains(session.notes().take().at(0), "auto chose quirky:specialize"));
  EXPECT_EQ(session.tuned({"quirky", {"quirky", {}}, true}).name, "quirky:specialize");
  EXPECT_EQ(session.tuned({"quirky", {"quirky", {}}, false}).name, "quirky");
}

TEST_F(SessionTest, AutoSpecialisesAfterManyShortPicturesUnlessTheBitsCouldChange) {
  const Variant inexact = parse_variant("auto:prec-div=false");
  int pictures = 0;
  for (; pictures < 4000 && !auto_is_specialized(); ++pictures) {
    session.picture({"auto", {}});
    session.picture(inexact);
  }
  EXPECT_EQ(pictures, 3334);  // Ten seconds.
  EXPECT_FALSE(session.renderer(inexact).variant.options.specialize);
  set("--integrator=ao");
  EXPECT_FALSE(auto_is_specialized());
}

using Picking = BackendTest;
FOR_EVERY_BACKEND(Picking);

TEST_P(Picking, FindsWhatTestingEverySphereFinds) {
  const std::shared_ptr<Device> device = registry().device_for(parse_variant(GetParam()));
  for (const char* name : {"classic", "weekend", "radii:12"}) {
    Scene scene = completed(small_scene(name, 12, 9, 1));
    scene.settings.camera.lens_radius = 0;
    Session session(registry(), scene);
    std::set<std::uint32_t> seen;
    for (std::uint32_t i = 0; i < 12 * 9; ++i) {
      const PixelPosition at{i % 12, i / 12};
      const kernel::Ray ray =
          camera_ray(project(scene.settings),
                     {static_cast<float>(at.x) + 0.5f, static_cast<float>(at.y) + 0.5f}, {});
      kernel::Hit hit{kernel::kFar, kernel::kNoSphere};
      for (std::uint32_t sphere = 0; sphere < scene.spheres.size(); ++sphere) {
        if (const auto line = approach(scene.spheres[sphere], ray); line.may_hit())
          hit.consider(line.distance(), sphere);
      }
      EXPECT_EQ(session.pick(device, at).value_or(PickedSphere{kernel::kNoSphere, 0}).index,
                hit.sphere)
          << name << ' ' << i;
      seen.insert(hit.sphere);
    }
    EXPECT_GT(seen.size(), 3) << name;
  }
}

}  // namespace
}  // namespace spherelab::test
