#include "app/worker/listing_maker.h"
#include "app/worker/live_listings.h"
#include "app/worker/wire.h"
#include "support/build_config.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"
#include "tests/support/user_kernels.h"
#include "tests/support/waiting.h"
#include "tests/viewer/scripted_model.h"

namespace spherelab::test {
namespace {

constexpr const char* kPtx = R"(.version 8.0
.target sm_90
.visible .entry k()
{
  .loc 1 2 3
  mov.f32 %f1, 0f3F800000;
  .loc 1 3 3
  .loc 2 21 1, function_name $L__a, inlined_at 1 3 3
  fma.rn.f32 %f2, %f1, %f1, %f1;
  .loc 1 3 3
  call.uni
  f,
  ();
}
.file 1 "k.cu"
.file 2 "/tmp/gone/kernels/math/vec3.h"
)";

constexpr const char* kSass = R"(k:
.text.k:
	//## File "./k.cu", line 2
        /*0000*/                   MOV R1, 1 ;
        /*0010*/                   MOV R2, 1 ;
	//## File "/elsewhere/kernels/math/vec3.h", line 21 inlined at "k.cu", line 3
	//## File "k.cu", line 3
        /*0020*/                   FFMA R2, R1, R1, R1 ;
)";

Texts selected_in(const AssemblyView& view) {
  Texts rows;
  for (const std::uint32_t row : view.selected_rows) rows.emplace_back(trim(view.rows[row]));
  return rows;
}

class CodePane : public Model {
 protected:
  void open() {
    start();
    tell(event::CodePaneToggled{});
    for (std::size_t i = 0; i < 2; ++i) {
      wait(0.05);
      Reply reply = usual_reply(4);
      reply.listing = {request.listed.at(i).id, listing_of({}, kPtx, kSass)};
      reply.has_listings_to_come = i == 0;
      tell(from_wire<WorkerMessage>(to_wire(WorkerMessage{reply, {}})).reply.value());
    }
  }

  void answer_with_blame() {
    Reply reply = usual_reply(4);
    reply.command.emplace().blame = {{{"k.cu", 3, "", "fmad", 70, 1}}, {}, {}};
    tell(reply);
  }

  const CodeView& code() const { return state().code; }
};

TEST_F(CodePane, ALineHasItsOwnInstructionsAndThoseThatItInlines) {
  open();
  EXPECT_EQ(code().files(), (std::vector<std::string_view>{"k.cu", "kernels/math/vec3.h"}));
  const ListingView& shown = code().sides()[1];
  tell(event::LineSelected{"k.cu", 3});
  EXPECT_EQ(selected_in(shown.ptx),
            (Texts{"fma.rn.f32 %f2, %f1, %f1, %f1;", "call.uni", "f,", "();"}));
  EXPECT_EQ(shown.ptx.instructions, (std::map<int, int>{{2, 1}, {3, 2}}));
  EXPECT_EQ(shown.sass.instructions, (std::map<int, int>{{2, 2}, {3, 1}}));
  tell(event::LineSelected{"kernels/math/vec3.h", 21});
  EXPECT_EQ(selected_in(shown.sass), Texts{"/*0020*/ FFMA R2, R1, R1, R1 ;"});
  EXPECT_EQ(code().source()[0], "#pragma once");
}

TEST_F(CodePane, BlameJumpsToTheWorstLineAndGoesWithItsPair) {
  open();
  tell(event::BlameAsked{});
  wait(0.01);
  tell(Activity{kNoVariant, "Trying", ""});
  wait(20);
  EXPECT_EQ(restarts, 0);
  EXPECT_FALSE(model.should_close());
  answer_with_blame();
  EXPECT_TRUE(model.should_close());
  EXPECT_EQ(code().line(), 3);
  EXPECT_EQ(code().blame_for(3)->differing, 70);
  EXPECT_EQ(std::ranges::count(code().sides()[0].sass.is_blamed, true), 1);

  tell(event::BlameAsked{});
  wait(0.01);
  tell(event::VariantShown{2});
  answer_with_blame();
  EXPECT_FALSE(code().blame());
  EXPECT_FALSE(state().is_blaming);
}

TEST_F(CodePane, ThereIsNothingToBlameInOneVariant) {
  start();
  tell(event::VariantShown{1});
  tell(event::BlameAsked{});
  EXPECT_FALSE(state().is_blaming);
  EXPECT_TRUE(contains(state().message, "another variant"));
}

TEST(Listings, LeaveOutThePipelinesThatThePictureDoesNotUse) {
  const Listing listing = listing_of(
      {}, ".visible .entry spherelab_render_b()\n{\nret;\n}\n",
      "spherelab_render_a:\n/*0*/ NOP;\n$slow:\n/*1*/ NOP;\nspherelab_render_b:\n/*0*/ EXIT;\n");
  EXPECT_EQ(listing.sass.text, "spherelab_render_b:\n/*0*/ EXIT;\n");
}

TEST(Listings, AreMadeWithNoGpuOnceForEachRevision) {
  if (build::kCudaVersion.empty()) GTEST_SKIP() << "needs NVRTC";
  const Scratch scratch;
  const std::string file = scratch.write("k.cu", kernel_with("value = value * value + 3;"));
  const Registry registry = Registry::standard();
  LiveListings listings(registry);
  std::vector<WantedVariant> wanted{{1, "nvrtc:fmad=true:kernel=" + file}, {2, "cpu"}};
  const auto made = [&] {
    std::vector<Listing> all;
    repeat_until([&] {
      if (auto status = listings.follow(wanted, [](const auto&) { return SceneTraits{}; }))
        all.push_back(std::move(status->listing));
      return !listings.is_behind();
    });
    return all;
  };
  const std::vector<Listing> first = made();
  ASSERT_EQ(first.size(), 2);
  EXPECT_TRUE(first[0].sources.at(0).name.ends_with("k.cu"));
  EXPECT_TRUE(contains(first[0].sources[0].text, "value * value"));
  EXPECT_GT(first[0].ptx.origins.size(), 2);
  EXPECT_TRUE(first[0].sass.origins.size() > 2 ||
              contains(first[0].sass.note, "nvdisasm is not installed"));
  EXPECT_TRUE(contains(first[1].ptx.note, "cpu has no GPU code"));
  EXPECT_TRUE(made().empty());

  scratch.write("k.cu", kernel_with("value = ;"));
  ++wanted[0].revision;
  EXPECT_TRUE(contains(made().at(0).ptx.note, "error"));
}

}  // namespace
}  // namespace spherelab::test
