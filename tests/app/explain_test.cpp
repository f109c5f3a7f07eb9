#include <cmath>

#include "instruments/diff/diff_report.h"
#include "scenes/load/framing.h"
#include "tests/app/quirky_backend.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using kernel::Quantity;
using kernel::RenderParams;

constexpr std::size_t kGlass = 2;  // Of classic's four materials.
constexpr std::size_t kLamp = 3;

Diff diff_of(const Registry& backends, const Words& texts,
             const DiffOptions& options = {{}, true}) {
  Scene scene = small_scene("classic", 64, 48, 1);
  complete_settings(scene);
  std::vector<NamedVariant> variants;
  for (const std::string& text : texts) variants.push_back({text, parse_variant(text)});
  Session session(backends, scene);
  return diff_variants(session, variants, options);
}

/// A backend whose glass bends light a little more when `applies`.
Registry denser_glass(const std::function<bool(const KernelOptions&)>& applies,
                      float ior = 1.1001f) {
  return registry_with(
      [=](const KernelOptions& options, RenderParams&, Material* materials) {
        if (applies(options)) materials[kGlass].ior = ior;
      },
      4);
}

bool has_fmad(const KernelOptions& options) { return options.math.fmad; }

TEST(Explain, BlamesOnlyTheOptionThatChangesThePicture) {
  const Diff diff =
      diff_of(denser_glass(has_fmad), {"cpu", "quirky:block=16x8:fmad=true:ftz=true"});
  const Explanation& explanation = diff.rows[0].explanation.value();
  EXPECT_EQ(explanation.causes.found, Words{"fmad"});
  EXPECT_EQ(explanation.causes.harmless, (Words{"ftz", "block", "backend"}));
  EXPECT_TRUE(contains(diff_as_text(diff), "Cause: fmad\n"));
}

TEST(Explain, EachMacroAndFlagIsACauseByItself) {
  const Registry backends =
      denser_glass([](const KernelOptions& o) { return o.defines.contains("B"); });
  const Diff diff = diff_of(backends, {"quirky", "quirky:define=A:define=B:flag=-w"});
  EXPECT_EQ(diff.rows[0].explanation->causes.found, Words{"define=B"});
  EXPECT_EQ(diff.rows[0].explanation->causes.harmless, (Words{"define=A", "flag=-w"}));
}

TEST(Explain, FindsOptionsThatMatterOnlyTogether) {
  const Registry backends =
      denser_glass([](const auto& o) { return o.math.ftz && !o.math.prec_div; });
  const Diff diff = diff_of(backends, {"quirky", "quirky:math=fast"});
  EXPECT_EQ(diff.rows[0].explanation->causes.found, (Words{"ftz", "prec-div"}));
  const BuildDifference& flags = diff.rows[0].explanation->builds.at(0);
  EXPECT_EQ(flags.candidate, "--fmad=true --ftz=true --prec-div=false --prec-sqrt=false");
}

TEST(Explain, BlamesTheBackendWhenNoOptionIsAtFault) {
  const Diff diff =
      diff_of(denser_glass([](const auto&) { return true; }), {"cpu", "quirky:fmad=true"});
  EXPECT_EQ(diff.rows[0].explanation->causes.found, Words{"backend"});
}

TEST(Explain, HasNothingToSayOfIdenticalPictures) {
  const Diff diff = diff_of(denser_glass(has_fmad), {"cpu", "quirky:ftz=true"});
  EXPECT_TRUE(diff.identical());
  EXPECT_EQ(diff.rows[0].explanation->causes.found, Words{});
  EXPECT_FALSE(diff.rows[0].replay);
}

TEST(Replay, FindsTheRefractedRay) {
  // The middle of the glass ball, whose reflection goes straight to the background.
  const Diff diff = diff_of(denser_glass(has_fmad), {"quirky", "quirky:fmad=true"},
                            {{}, false, PixelPosition{32, 20}});
  const Replay& replay = diff.rows[0].replay.value();
  EXPECT_TRUE(replay.reference_reproduced && replay.candidate_reproduced);
  EXPECT_TRUE(contains(diff_as_text(diff), "first part at sample 0, bounce 1, direction"));
  EXPECT_TRUE(contains(diff_as_text(diff), hex_of(replay.first_parting->either())));
}

TEST(Replay, ShowsWhereTheWorstPixelHitsAnotherSphere) {
  const DiffRow row = diff_of(denser_glass(has_fmad, 1.3f), {"quirky", "quirky:fmad=true"}).rows[0];
  const Replay& replay = row.replay.value();
  EXPECT_EQ(replay.pixel, row.metrics.worst);
  EXPECT_EQ(replay.first_other_hit->either().quantity, Quantity::kSphere);
  EXPECT_GT(replay.routes.other_sphere, 0);
  EXPECT_EQ(replay.routes.other_sphere + replay.routes.rounding, row.metrics.differing);
}

TEST(Replay, TellsRoundingFromOtherHits) {
  const Registry backends = registry_with(
      [](const KernelOptions& options, RenderParams&, Material* materials) {
        if (options.math.fmad) materials[kLamp].emission.x = std::nextafter(3.0f, 4.0f);
      },
      4);
  const DiffRow row = diff_of(backends, {"quirky", "quirky:fmad=true"}).rows[0];
  EXPECT_EQ(std::pair(row.replay->routes.other_sphere, row.replay->routes.rounding),
            std::pair(0UL, row.metrics.differing));
  EXPECT_EQ(row.replay->first_parting->either().quantity, Quantity::kRadiance);
  EXPECT_FALSE(row.replay->first_other_hit);
}

TEST(Replay, SaysWhenRecordingChangesThePixel) {
  const Registry backends = denser_glass([](const auto& o) { return o.math.fmad && !o.records; });
  const Diff diff = diff_of(backends, {"quirky", "quirky:fmad=true"});
  const Replay& replay = diff.rows[0].replay.value();
  EXPECT_TRUE(replay.reference_reproduced);
  EXPECT_FALSE(replay.candidate_reproduced);
  EXPECT_EQ(replay.routes.unknown, diff.rows[0].metrics.differing);
  EXPECT_TRUE(contains(diff_as_text(diff), "does NOT reproduce this pixel on quirky:fmad=true"));
}

TEST(Replay, TakesAnyPixelOfThePicture) {
  const Registry backends = denser_glass(has_fmad);
  const Diff diff =
      diff_of(backends, {"cpu", "quirky:fmad=true"}, {{}, false, PixelPosition{63, 0}});
  EXPECT_FALSE(diff.rows[0].replay->first_parting);
  EXPECT_EQ(diff.rows[0].replay->reference_value.red, 2);
  EXPECT_TRUE(refuses(
      [&] {
        diff_of(backends, {"cpu", "cpu"}, {{}, false, PixelPosition{64, 0}});
      },
      "outside the picture"));
}

TEST(Replay, ShowsValuesInDecimalAndHex) {
  const kernel::Event event{0, 0, Quantity::kNormal, {0x3f800001, 0x80000000, 0x3e800000}};
  EXPECT_EQ(decimal_of(event), "1.00000012 -0 0.25");
  EXPECT_EQ(hex_of(event), "0x3f800001 0x80000000 0x3e800000");
}

TEST(Diff, AFailingOrIdleKernelDoesNotPass) {
  const Registry backends =
      registry_with([](const KernelOptions& options, RenderParams& params, Material*) {
        if (options.math.ftz) throw DeviceError("it broke");
        if (options.math.fmad) params.batch.row_count = 0;
      });
  const Diff diff = diff_of(backends, {"cpu", "quirky:ftz=true", "quirky", "quirky:fmad=true"}, {});
  EXPECT_EQ(diff.rows[0].failure->code, ExitCode::kDeviceFailed);
  EXPECT_EQ(diff.rows[1].metrics.differing, 0);
  EXPECT_EQ(diff.rows[2].metrics.differing, 64 * 48);
  EXPECT_TRUE(contains(diff_as_json(diff), R"("reason": "it broke")"));
}

}  // namespace
}  // namespace spherelab::test
