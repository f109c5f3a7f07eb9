#include <gtest/gtest.h>

#include "backends/code/ptx_lines.h"

namespace spherelab::test {
namespace {

constexpr std::string_view kModule = R"(// .entry commented(
.version 8.0
.target sm_90a
.extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b);
.extern .func (.param .b32 r) missing(.param .b32 a);
.func free_path();
.global .align 4 .u32 version = 4;
.const .align 4 .b8 table[12] = {1, 2, 3};
.func bounce() { call.uni free_path, (); }
.func free_path() { call.uni bounce, (); /* ; } */ }
.func plain() { call.uni (r), vprintf, (a, b); }
.visible .entry deep() { call.uni plain, (); call.uni free_path, (); }
.visible .entry virtuals() {
  shape : .callprototype ()_ (.param .b64 _);
  call %rd1, (p), shape;
}
.visible .entry scale(
  .param .u64 .ptr .align 1 scale_param_0,
  .param .f32 scale_param_1,
  .param .align 16 .b8 scale_param_2[32]
)
.maxntid 16, 2, 1
{
  .reg .f64 %fd<3>;
  .loc 1 20 3
$L__BB0_1:
  ld.global.L1::no_allocate.v2.f32 {%f1, %f2}, [%rd1+8];
  .loc 1 10 1, function_name $L__long, inlined_at 1 20 3
  @!%p1 sqrt.approx.f32 %f3, %f1;
  .loc 1 15 1, function_name $L__long, inlined_at 1 20 3
  .loc 2 4 9, function_name $L__dot, inlined_at 1 15 1
  fma.rn.ftz.f32 %f4, %f1, %f2, %f3;
  .loc 2 0 9
  .loc 2 4 9
  add.s32 %r1, %r1, 1;
  .loc 1 21 3

  { mul.f32 %f5, %f4, %f4; sub.f32 %f6, %f5, %f1; }
  div.full.f32 %f7, %f6, 0f40400000;
  mad.lo.s32 %r1, %r1, %r1, %r1;
  .loc 1 22 3
  fma.rn.f64 %fd1, %fd2, %fd2, %fd2;
  call.uni (r),
    missing, (a);
}
.file 1 "a \"b\"//caf\303\251.cu"
.file 2 "vec.h"
.section .debug_str { $L__dot: .b8 100,0 }
)";

TEST(PtxReader, FindsFunctionsParametersAndVariables) {
  const Ptx ptx{std::string(kModule)};
  EXPECT_EQ(ptx.target(), "sm_90a");
  EXPECT_EQ(ptx.function("commented"), nullptr);
  const PtxFunction& scale = *ptx.function("scale");
  EXPECT_TRUE(scale.is_entry);
  EXPECT_EQ(scale.max_threads, 32);
  ASSERT_EQ(scale.parameters.size(), 3);
  EXPECT_EQ(scale.parameters[0].bytes, 8);
  EXPECT_EQ(scale.parameters[1].type, "f32");
  EXPECT_EQ(scale.parameters[2].bytes, 32);
  EXPECT_EQ(scale.instructions[0].operands,
            (std::vector<std::string_view>{"{%f1, %f2}", "[%rd1+8]"}));
  EXPECT_EQ(scale.instructions[1].guard, "@!%p1");
  ASSERT_EQ(ptx.variables().size(), 2);
  EXPECT_EQ(ptx.variables()[0].initializer, "4");
  EXPECT_EQ(ptx.variables()[1].bytes, 12);
}

TEST(PtxReader, FollowsTheCallGraph) {
  const Ptx ptx{std::string(kModule)};
  EXPECT_TRUE(ptx.recurses(*ptx.function("deep")));
  EXPECT_FALSE(ptx.recurses(*ptx.function("scale")));
  EXPECT_TRUE(ptx.calls_indirectly(*ptx.function("virtuals")));
  EXPECT_FALSE(ptx.calls_indirectly(*ptx.function("deep")));
  EXPECT_EQ(ptx.unresolved(), std::vector<std::string_view>{"missing"});
}

TEST(PtxReader, ASmallHelperCountsAsTheLineThatCallsIt) {
  const Ptx ptx{std::string(kModule)};
  const auto& instructions = ptx.function("scale")->instructions;
  EXPECT_EQ(ptx.line_of(instructions[1]), (SourceLine{"a \"b\"/café.cu", 10}));
  EXPECT_EQ(ptx.line_of(instructions[2]).line, 15);
  EXPECT_EQ(ptx.line_of(instructions[3]).line, 15);
  EXPECT_EQ(ptx.line_at(ptx.location_of(instructions[2])), (SourceLine{"vec.h", 4}));
}

TEST(PtxReader, InstructionsAreCountedByKind) {
  EXPECT_EQ(count_instructions(Ptx(std::string(kModule))),
            (InstructionCounts{
                .fused = 3, .approximate = 2, .flushing = 1, .double_precision = 1, .called = 7}));
}

TEST(PtxReader, ComparesByLineAndPutsANewKindOfInstructionFirst) {
  std::string other(kModule);
  other.replace(other.find("0f40400000"), 10, "0f40800000");
  other.replace(other.find("fma.rn.f64"), 10, "fma.rn.f32");
  other.replace(other.find("a \\\"b"), 1, "/elsewhere/");
  std::vector<int> lines;
  for (const auto& line : compare_lines(Ptx(std::string(kModule)), Ptx(other)))
    lines.push_back(line.where.line);
  EXPECT_EQ(lines, (std::vector{22, 21}));
}

TEST(PtxReader, TakesATextThatIsCutOffAnywhere) {
  for (std::size_t size = 0; size < kModule.size(); ++size)
    EXPECT_LE(count_instructions(Ptx(std::string(kModule.substr(0, size)))).fused, 3);
}

}  // namespace
}  // namespace spherelab::test
