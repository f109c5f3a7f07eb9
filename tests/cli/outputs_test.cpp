#include <nlohmann/json.hpp>

#include "support/image/png.h"
#include "support/text/utf8.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"

namespace spherelab::test {
namespace {

constexpr std::string_view kTable = "x,y,z,r\n0,0,0,1\n2,0,0,1\n";

class Outputs : public testing::Test {
 protected:
  Finished small(const std::string& words) const {
    return run(scratch, words + " --backend=cpu --size=8x8 --samples=1");
  }

  std::string written_by(const std::string& words) const {
    const Finished finished = small("render --json " + words);
    EXPECT_EQ(finished.code, 0) << finished.err;
    return nlohmann::json::parse(finished.out)["output"];
  }

  Scratch scratch;
};

TEST_F(Outputs, NoCommandReplacesItsInput) {
  scratch.write("a.csv", kTable);
  scratch.write("scene.toml", "[[files]]\npath = \"a.csv\"\n");
  scratch.write("code.cu", "#include \"code.h\"\n");
  scratch.write("code.h", "// A header.\n");
  std::filesystem::create_symlink("a.csv", scratch.path("link0.png"));
  std::filesystem::create_hard_link(scratch.path("a.csv"), scratch.path("hard.png"));
  written_by("a.csv -o A.png");
  written_by("a.csv -o B.png --seed 1");
  small("bench a.csv --seconds=0.001 -o old.json");
  const auto contents = [&] {
    Words all;
    for (const std::string& name : scratch.names()) all.push_back(scratch.read(name));
    return all;
  };
  const Words before = contents();
  for (const auto& [finished, input] :
       {std::pair(small("bench a.csv -o a.csv"), "a.csv"),
        {small("bench scene.toml -o ./a.csv"), "a.csv"},
        {small("bench a.csv --baseline old.json -o old.json"), "old.json"},
        {small("render a.csv -o link0.png"), "a.csv"},
        {small("render scene.toml --turntable 2 -o link%d.png"), "a.csv"},
        {small("render a.csv -o hard.png"), "a.csv"},
        {run(scratch, "diff a.csv --backend=cpu,cpu -o link0.png"), "a.csv"},
        {run(scratch, "diff A.png B.png -o B.png"), "B.png"},
        {run(scratch, "kernel --kernel code.cu --emit ptx -o code.cu"), "code.cu"},
        {run(scratch, "kernel --backend=nvrtc:shader=code.cu --emit ptx -o code.h"), "code.h"}}) {
    EXPECT_EQ(finished.code, 2) << finished.err;
    EXPECT_TRUE(contains(finished.err, "would replace the input"));
    EXPECT_TRUE(contains(finished.err, std::string(input) + "; name another output"));
  }
  EXPECT_TRUE(contents() == before);
}

TEST_F(Outputs, FilesThatDifferOnlyInTheirEndingGetPicturesOfTheirOwn) {
  for (const auto& [name, picture] : {std::pair("dump.1000", "dump.1000.png"),
                                      {"dump.2000.gz", "dump.2000.png"},
                                      {"dump.melt", "dump.melt.png"},
                                      {"t_0.25", "t_0.25.png"},
                                      {"dump.csv", "dump.png"},
                                      {"test.particles", "test.png"},
                                      {"a.csv.zst", "a.png"},
                                      {"cloud:3.csv", "cloud:3.png"}}) {
    scratch.write(name, kTable);
    EXPECT_EQ(written_by(name), picture);
  }
}

TEST_F(Outputs, APictureIsNotReplacedByThatOfANamesake) {
  scratch.write("run.initial", kTable);
  scratch.write("run.final", kTable);
  for (int again = 0; again < 2; ++again) {
    EXPECT_EQ(written_by("run.initial"), "run.png");
    EXPECT_EQ(written_by("run.final"), "run.final.png");
  }
}

TEST_F(Outputs, ASeriesLeavesOutItsOwnPictures) {
  scratch.write("dump.1", kTable);
  scratch.write("dump.2", kTable);
  for (const char* series : {"dump*", "dump*", "dump-0000.png dump-0001.png dump.1 dump.2"})
    EXPECT_EQ(written_by(std::string(series) + " --frames all"), "dump-%04d.png");
  EXPECT_EQ(scratch.names(), (Words{"dump-0000.png", "dump-0001.png", "dump.1", "dump.2"}));
  EXPECT_EQ(written_by("dump.1 dump-0000.png"), "dump.1.png");
  written_by("dump.1 -o out.png");
  EXPECT_TRUE(contains(small("render dump.1 dump.2 out.png --frames all").err, "name it with -o"));
}

TEST_F(Outputs, ANameIsNoFormulaAndNeedNotBeUtf8) {
  for (const std::string name : {"=1+1.csv", "@a.csv", "+a.csv"}) {
    scratch.write(name, kTable);
    const std::string report = small("bench --csv --seconds=0.001 " + name).out;
    EXPECT_TRUE(contains(report, "\n'" + name + ",cpu,"));
    EXPECT_TRUE(contains(report, ",\" --eye="));
  }
  scratch.write("gr\xfcn.csv", kTable);
  small("render gr\xfcn.csv");
  EXPECT_EQ(png_text(scratch.read("gr\xfcn.png"), "Scene"), "gr\\xfcn.csv");
  EXPECT_TRUE(contains(small("bench --csv --seconds=0.001 gr\xfcn.csv").out, "gr\\xfcn.csv"));
}

TEST(Utf8, OnlyWhatIsNotIsSpelledOut) {
  EXPECT_EQ(as_utf8("a\u00e4\u6f22\U0001F535"), "a\u00e4\u6f22\U0001F535");
  EXPECT_EQ(as_utf8("\xe4 \u00e4\xe6\xbc"), "\\xe4 \u00e4\\xe6\\xbc");
  // Too long a form, a surrogate, and a number past the last character.
  EXPECT_EQ(as_utf8("\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80"),
            R"(\xc0\x80\xed\xa0\x80\xf4\x90\x80\x80)");
}

}  // namespace
}  // namespace spherelab::test
