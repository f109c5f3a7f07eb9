#include <set>

#include "backends/code/ptx_lines.h"
#include "backends/compile/toolkit.h"
#include "instruments/diff/blame.h"
#include "instruments/diff/diff.h"
#include "instruments/diff/tightening.h"
#include "support/image/metrics.h"
#include "support/process/child.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

// Each pixel of a row takes one line's value, so a line can change at most 64 pixels.
constexpr std::string_view kFormulas = R"(extern "C" __global__ void draw(float* grey) {
  const float x = 0.37f + threadIdx.x * 0.03125f;
  float* const out = grey + threadIdx.x;
  out[64 * 0] = x * x - 0.3f;
  out[64 * 1] = fmaf(x, x, -0.3f);
  out[64 * 2] = (x + 1) / x;
  out[64 * 3] = sqrtf(x);
  out[64 * 4] = x * 1e-20f * 1e-20f;
  out[64 * 5] = sinf(x * 9);
  out[64 * 6] = __cosf(x) * __fdividef(1.5f, x);
  out[64 * 7] = powf(x, 2.5f);
  out[64 * 8] = expf(-x);
  out[64 * 9] = logf(x);
  out[64 * 10] = tanf(x);
  out[64 * 11] = x * SCALE;
  out[64 * 12] = fmaf(x, 0.7f, 0.1f) * x - 0.3f;
}
)";

class Blaming : public testing::Test {
 protected:
  Blaming() {
    scratch.write("k.cu", kFormulas);
    scratch.write("k.toml",
                  "source = 'k.cu'\npicture = { pixel = 'float y', size = '64x13' }\n"
                  "render = { kernel = 'draw', threads = 64, arguments = ['picture'] }");
  }

  Variant variant(const std::string& text) const {
    const std::string scale = text.find("SCALE") == std::string::npos ? ":define=SCALE=1.5f" : "";
    return registry().completed(parse_variant(text + scale + ":launch=" + scratch.path("k.toml")));
  }

  static std::string ptx_of(const Variant& built) {
    return registry().backend_for(built).emit({CodeKind::kPtx, 90}, built.options, {}).image;
  }

  static Blame blame(Scene scene, const Variant& first, const Variant& second) {
    Session session(registry(), std::move(scene));
    const Image ours = session.picture(first).image;
    const Image theirs = session.picture(second).image;
    return blame_lines(session, {first, ours}, {second, theirs});
  }

  Scratch scratch;
};

std::set<int> line_numbers_of(const Tightener& tightener) {
  std::set<int> numbers;
  for (const auto& entry : tightener.lines()) numbers.insert(entry.first.line);
  return numbers;
}

TEST_F(Blaming, OnlyWhatTheCompilerChoseIsRewritten) {
  const Ptx strict(ptx_of(variant("nvrtc:lineinfo")));
  const auto lines_with = [&](const std::string& option) {
    const Variant loose = variant("nvrtc:lineinfo:" + option);
    return line_numbers_of({Ptx(ptx_of(loose)), strict, looser_in(loose.options.math, {}), ""});
  };
  const std::set<int> fused = lines_with("fmad=true");
  EXPECT_TRUE(fused.contains(4) && fused.contains(16));
  EXPECT_FALSE(fused.contains(5));
  EXPECT_TRUE(lines_with("prec-div=false").contains(6));
  EXPECT_FALSE(lines_with("prec-div=false").contains(10));
  EXPECT_EQ(lines_with("prec-sqrt=false"), std::set{7});
  EXPECT_EQ(lines_with("intrinsics=true"), (std::set{9, 11, 12, 13, 14}));
}

TEST_F(Blaming, RewrittenCodeAssemblesAndIsAsTightAsTheStrictBuild) {
  const Variant loose = variant("nvrtc:lineinfo:math=intrinsics");
  const Ptx strict(ptx_of(variant("nvrtc:lineinfo")));
  const std::string exact =
      ptx_of(parse_variant("nvrtc:kernel=" + scratch.write("e.cu", exact_functions_source())));
  const Switches all = looser_in(loose.options.math, {});
  const Tightener tightener(Ptx(ptx_of(loose)), strict, all, as_part_of_a_module(exact));
  const SourceLine fused{scratch.path("k.cu"), 4};
  std::map<SourceLine, InstructionCounts> tight = count_by_line(Ptx(tightener.ptx_with({})));
  for (const int line : {4, 5, 6, 7, 8, 10, 16}) {
    const SourceLine where{fused.file, line};
    EXPECT_EQ(tight[where], count_by_line(strict)[where]) << line;
  }
  EXPECT_EQ(count_by_line(Ptx(tightener.ptx_with(all, fused)))[fused].fused, 1);
  const ChildResult assembled =
      run_child({find_toolkit_program("ptxas").value(), "-arch=sm_90", "-o",
                 scratch.path("t.cubin"), scratch.write("t.ptx", tightener.ptx_with({}))},
                {});
  EXPECT_EQ(assembled.code, 0) << assembled.err;
}

TEST_F(Blaming, EachOptionIsTracedToItsLinesAndTheirCountsAddUp) {
  REQUIRE_BACKEND("lto");
  const Scene scene = completed(small_scene("classic", 64, 13, 1));
  for (const auto& [other, expected] : std::vector<std::pair<std::string, std::set<int>>>{
           {"nvrtc:fmad=true", {4, 16}},
           {"aot:prec-div=false", {6}},
           {"ptx:prec-sqrt=false", {7}},
           {"nvrtc:ftz=true", {8}},
           {"nvrtc:define=SCALE=2.5f", {15}},
           {"nvrtc:math=intrinsics", {4, 6, 7, 8, 9, 11, 12, 13, 14, 16}}}) {
    const Blame found = blame(scene, variant("nvrtc"), variant(other));
    EXPECT_TRUE(found.is_exact) << other << testing::PrintToString(found.notes);
    std::set<int> lines;
    std::uint64_t pixels = 0;
    for (const BlamedLine& line : found.lines) {
      lines.insert(line.line);
      pixels += line.differing.value_or(0);
    }
    EXPECT_EQ(lines, expected) << other;
    Session session(registry(), scene);
    EXPECT_EQ(pixels, compare(session.picture(variant("nvrtc")).image,
                              session.picture(variant(other)).image, {}, {1, 1})
                          .differing)
        << other;
  }
}

TEST_F(Blaming, AnOptionWithNoEffectIsNoLinesCause) {
  REQUIRE_BACKEND("lto");
  Session session(registry(), completed(small_scene("classic", 64, 13, 1)));
  const std::vector<NamedVariant> variants{{"a", variant("nvrtc")},
                                           {"b", variant("aot:define=SCALE=2.5f:maxregs=40")}};
  const Diff diff = diff_variants(session, variants, {.explain = true});
  const Blame& found = diff.rows.at(0).explanation.value().blame;
  ASSERT_EQ(found.lines.size(), 1);
  EXPECT_EQ(found.lines[0].cause, "define=SCALE");
}

TEST_F(Blaming, TheTutorialsLineIsFound) {
  REQUIRE_BACKEND("lto");
  const auto rim = [](const std::string& backend) {
    return registry().completed(
        parse_variant(backend + ":launch=" + source_path("assets/kernels/rim.toml").string()));
  };
  const Blame found =
      blame(completed(small_scene("weekend", 160, 90, 1)), rim("aot"), rim("nvrtc"));
  ASSERT_EQ(found.lines.size(), 1);
  EXPECT_EQ(found.lines[0].text, "const float rim = pow(1 - facing, 5);");
  EXPECT_EQ(found.lines[0].cause, "compiler");
  EXPECT_GT(found.lines[0].differing, 0);
}

TEST_F(Blaming, TheBuiltInKernelsLinesAreNamedAgainstTheCpu) {
  REQUIRE_BACKEND("lto");
  const Blame found = blame(completed(small_scene("classic", 160, 120, 1)), parse_variant("cpu"),
                            parse_variant("aot:math=fast"));
  EXPECT_TRUE(found.is_exact) << testing::PrintToString(found.notes);
  ASSERT_FALSE(found.lines.empty());
  EXPECT_TRUE(found.lines[0].file.starts_with("kernels/"));
  EXPECT_NE(found.lines[0].text, "");
}

}  // namespace
}  // namespace spherelab::test
