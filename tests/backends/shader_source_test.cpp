#include "backends/compile/shader_parameters.h"
#include "backends/compile/shader_prelude.h"
#include "scenes/load/sequence.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/program.h"

namespace spherelab::test {
namespace {

class ShaderSource : public testing::Test {
 protected:
  UserCode code_of(std::string_view source) const {
    return {"", scratch.write("s.cu", source), {}, {}};
  }

  std::optional<std::string> check(std::string_view source, const char* flags) const {
    NamedVariant shaded{"nvrtc", {"nvrtc", {}}};
    shaded.variant.options.user = code_of(source);
    return check_shader_settings(with_flags({}, flags).render, {{"cpu", {"cpu", {}}}, shaded});
  }

  bool offers(const std::string& name, std::string_view source) const {
    return shader_prelude(code_of(source)).find("::" + name + ";") != std::string::npos;
  }

  Scratch scratch;
};

TEST_F(ShaderSource, ParametersAreReadFromItAndWhatItIncludes) {
  scratch.write("more.h", R"(#define TINT p->parameter("tint", Vec3{1, .5f, 0}, 0, 1))");
  const std::vector<ShaderParameter> expected{{"gloss", 0.25, -1e3, 1e-0},
                                              {"sun height", Vec3d{2, 2, 2}, 0, 4},
                                              {"tint", Vec3d{1, 0.5, 0}, 0, 1}};
  EXPECT_EQ(declared_parameters(code_of(R"(#include "more.h"
      // p.parameter("in a comment", 0, 0, 1)
      /* p.parameter("in another", 0, 0, 1) */ printf("\" p.parameter(");
      a = p . parameter ("gloss", 2.5e-1f, /* the least */ -1e+3,
                         +1.) * p.parameter("gloss", 0.25, -1e3, 1);
      b = p.parameter("sun height", vec3(2), 0, 4) + parameter(3);)")),
            expected);
}

TEST_F(ShaderSource, ADeclarationThatCannotBeReadIsAnErrorAtItsLine) {
  for (const auto& [arguments, message] :
       {std::pair(R"("a", 1, 0, 2 * M_PI))", "s.cu:2: declare a parameter with a plain name"),
        {R"(name, 1, 0, 2))", "plain name"},
        {R"("a", 1, 0)", "plain numbers"},
        {R"("a", 1, 2, 0))", "the least of a must be below its most"},
        {R"("a", {0, 3, 0}, 0, 2))", "the default of a must be from 0 to 2"}}) {
    const UserCode code = code_of(std::string("\np.parameter(") + arguments);
    EXPECT_TRUE(refuses([&] { declared_parameters(code); }, message));
  }
}

TEST_F(ShaderSource, AGivenParameterMustBeDeclaredAndSuit) {
  constexpr const char* kSource =
      R"(p.parameter("gloss", 0, 0, 0.1); p.parameter("tint", vec3(1), 0, 1);)";
  EXPECT_EQ(check(kSource, "--param=gloss=0.10000000149 --param=tint=0.5 --time=1"), std::nullopt);
  for (const auto& [flags, message] :
       {std::pair("--param=glos=0 --param=tint=1", R"(did you mean "gloss"?)"),
        {"--param=gloss=0,0,0", "takes one number"},
        {"--param=tint=0,2,0", "--param tint must be from 0 to 1"},
        {"--param=tint=0,1", "NAME=NUMBER or NAME=X,Y,Z"},
        {"--param=gloss", "NAME=NUMBER or NAME=X,Y,Z"},
        {"--param=gloss=nan", "--param gloss must be"}}) {
    EXPECT_TRUE(refuses([&, given = flags] { check(kSource, given); }, message));
  }
  EXPECT_TRUE(refuses([&] { check("", "--param=a=1"); }, "the shader has no parameters"));
}

TEST_F(ShaderSource, SettingsWithNoShaderGetANote) {
  EXPECT_EQ(check_shader_settings({}, {}), std::nullopt);
  const Finished finished = run(scratch, "render --size 4x4 --backend=cpu --time 1 --param a=1");
  EXPECT_EQ(finished.code, 0);
  EXPECT_TRUE(contains(finished.err, "--param and --time are only for shaders"));
}

TEST_F(ShaderSource, FlagsGoOverASceneFilesParametersOneByOne) {
  std::filesystem::create_directory(scratch.path("in"));
  const std::string file =
      scratch.write("in/a.toml", "[render]\ntexture = \"t.png\"\nparam = { a = 1, b = [1, 2, 3] }");
  const Scene scene = Sequence({file}, parse_flag_line("--param=a=5 --param=c=6")).still();
  EXPECT_EQ(scene.settings.render.parameters,
            (ParameterValues{{"a", 5.0}, {"b", Vec3d{1, 2, 3}}, {"c", 6.0}}));
  EXPECT_EQ(scene.settings.render.texture, scratch.path("in/t.png"));
  EXPECT_TRUE(has_word(scene.files, scratch.path("in/t.png")));
}

TEST_F(ShaderSource, ResumeNoticesAChangedTexture) {
  const auto resume = [&](const char* texture) {
    scratch.write("t.ppm", std::string("P6 1 1 255\n") + texture);
    return run(scratch, "render --size 4x4 --backend=cpu --texture t.ppm --resume -o a.png").err;
  };
  resume("abc");
  EXPECT_FALSE(contains(resume("abc"), "has changed"));
  EXPECT_TRUE(contains(resume("abd"), "the texture has changed"));
}

TEST_F(ShaderSource, ItsOwnTypesAndVariablesKeepTheirNames) {
  for (const auto& [name, source] :
       {std::pair("vec3", "struct vec3 { float x; };"),
        {"vec3", "using vec3 = Vec3;"},
        {"vec3", "typedef struct { float x; } vec3;"},
        {"vec3", "namespace a::b { typedef vec<3, float> vec3; }"},
        {"vec3", "__device__ Vec3 vec3(float x) { return {}; }"},
        {"step", "namespace { constexpr float a = 1, step = 2; }"},
        {"mix", "enum Mode : int { add, mix };"},
        {"fract", "float fract(float); float f() { return each(fract); }"}}) {
    EXPECT_FALSE(offers(name, source)) << source;
  }
  for (const auto& [name, source] :
       {std::pair("vec3", "__device__ vec3 f(vec3 a, vec3) { return vec3(1); }"),
        {"vec3", "const vec3 a = vec3(1), b[] = {vec3(2), vec3(3)};"},
        {"vec3", "auto f() -> vec3 {} struct A : vec3 {}; using V = vec3;"},
        {"step", "struct A { float step; }; void f(float step) { float a, step; }"},
        {"mix", "int mix(int, int); int f() { return mix(1, 2); }"}}) {
    EXPECT_TRUE(offers(name, source)) << source;
  }
}

}  // namespace
}  // namespace spherelab::test
