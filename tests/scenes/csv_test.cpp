#include "scenes/load.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

using Numbers = std::vector<float>;

class Csv : public testing::Test {
 protected:
  Scene load(std::string_view text) const { return load_scene(scratch_.write("a.csv", text)); }

  Numbers geometry(std::string_view text) const {
    Numbers numbers;
    for (const Sphere& s : load(text).spheres) {
      numbers.insert(numbers.end(), {s.center.x, s.center.y, s.center.z, s.radius});
    }
    return numbers;
  }

 private:
  Scratch scratch_;
};

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST_F(Csv, ReadsTheSameTableHoweverItWasSaved) {
  for (const std::string& text : std::vector<std::string>{
           "x,y,z,radius\n1,2,-3,0.5\n4,5,6,2\n", "r,z,y,x\n0.5,-3,2,1\n2,6,5,4",
           "X (nm),Y [nm],Z,Diameter\r\n1,2,-3,1\r\n4,5,6,4\r\n",
           "\xef\xbb\xbfx,y,z,r\r1,2,-3,.5\r4,5,6,2.\r", "x;y;z;r\n1;2;-3;0,5\n4;5;6;2\n",
           "x\ty\tz\tr\n+1\t2\t\u22123\t5e-1\n4\t5\t6\t0.2D+01\n",
           "  x  y z \t r\n 1  2 -3 0.5 \n4 5 6 2\n",
           "\"x\",\"y\",\"z\",\"r\"\n\"1\", \"2\" ,\"-3\",\"0,5\"\n4,5,6,2\n",
           "Run 7, cooled\n\nx, y, z, r,\n1, 2, -3, 0.5,\n,,,,\n# halfway\n4, 5, 6, 2,\n# end",
           "# x y z r\n1 2 -3 0.5\n4 5 6 2\n", "1,2,-3,0.5\n4,5,6,2\n",
           "# columns: x y z\n1 2 -3 0.5\n4 5 6 2\n",
           "# x, y, z, radius in mm\nr,x,y,z\n0.5,1,2,-3\n2,4,5,6\n",
           "beads at x y z in nm\nx,y,z,r\n# z,y,x,r\n1,2,-3,0.5\n4,5,6,2\n",
           "x y z (nm) radius (nm) id\n1 2 -3 0.5 7\n4 5 6 2 8\n",
           "x,y,z,r\n1,2,-3,0.5\nx,y,z,r\n4,5,6,2\n",
           ",remark,x,y,z,r\n0,\"two\nlines, \"\"quoted\"\"\",1,2,-3,0.5\n1,,4,5,6,2\n",
           utf16(u"\ufeffx,y,z,r\r\n1,2,-3,0.5\r\n4,5,6,2\r\n", false),
           utf16(u"x,y,z,r\n1,2,-3,0.5\n4,5,6,2", true)}) {
    EXPECT_EQ(geometry(text), (Numbers{1, 2, -3, 0.5, 4, 5, 6, 2})) << text;
  }
}

TEST_F(Csv, ReadsLinesAcrossTheEdgesOfItsBuffer) {
  std::string text = "x,y,z,r\r\n";
  for (int i = 0; i < 70000; ++i) text += fmt::format("{},0,0,1\r\n", i);
  const Scene scene = load(text);
  ASSERT_EQ(scene.spheres.size(), 70000);
  for (std::size_t i = 0; i < 70000; ++i) ASSERT_EQ(scene.spheres[i].center.x, i);
  EXPECT_TRUE(refuses([&] { load(text + "oops,0,0,1"); }, "a.csv:70002: x must be a number"));
}

TEST_F(Csv, ReadsColoursAndSharesMaterials) {
  const Scene scene = load(
      "x,y,z,r,red,green,blue,material,fuzz,ior\n0,0,0,1,1,0.5,0,Metal,0.25,0\n"
      "1,0,0,1,,,,glass,,1.25\n2,0,0,1,0,0,0,metal,0.25,\n3,0,0,1,0,0,0,,,\n");
  ASSERT_EQ(scene.materials.size(), 3);
  EXPECT_EQ(widen(scene.surfaces[0].color), (Vec3d{1, 0.5, 0}));
  EXPECT_EQ(scene.surfaces[1].color.x, 0.8f);
  EXPECT_EQ(scene.materials[scene.surfaces[2].material].fuzz, 0.25);
  EXPECT_EQ(scene.materials[scene.surfaces[1].material].ior, 1.25);
  EXPECT_EQ(scene.materials[scene.surfaces[3].material].kind, MaterialKind::kDiffuse);
}

TEST_F(Csv, RBesideGAndBIsRed) {
  const Scene scene = load("x,y,z,r,g,b\n0,0,0,0.25,0.5,1\n4,0,0,1,1,1\n");
  EXPECT_EQ(widen(scene.surfaces[0].color), (Vec3d{0.25, 0.5, 1}));
  EXPECT_EQ(scene.spheres[0].radius, 2);
}

TEST_F(Csv, CountsAndColoursTypes) {
  const Scene scene =
      load(utf16(u"\ufeffx,y,z,r,type\n0,0,0,1,Cu\n1,0,0,1,\u00e9\U0001F535\n2,0,0,1,Cu", false));
  EXPECT_EQ(scene.type_counts,
            (std::map<std::string, std::size_t>{{"Cu", 2}, {"\u00e9\U0001F535", 1}}));
  EXPECT_EQ(widen(scene.surfaces[0].color), widen(scene.surfaces[2].color));
  EXPECT_NE(widen(scene.surfaces[0].color), widen(scene.surfaces[1].color));
}

TEST_F(Csv, SaysWhatItGuessed) {
  const Scene scene = load("x,y,z,raduis\n0,0,0,9\n3,0,0,9\n6,0,0,9\n900,0,0,9\n");
  EXPECT_EQ(scene.spheres[0].radius, 1.5);
  ASSERT_EQ(scene.notes.size(), 2);
  EXPECT_TRUE(contains(scene.notes[0], R"("raduis" (did you mean "radius"?))"));
  EXPECT_TRUE(contains(scene.notes[1], "no radii, so all are 1.5"));
  EXPECT_TRUE(
      contains(load("id,x,y,z\n#1,0,0,0\n2,1,1,1").notes.at(1), "1 row(s) that begin with #"));
  EXPECT_TRUE(contains(load("x,y,z,r\n0,5400000.2,0,0.04").notes.at(0), "moved some by 0.2;"));
  EXPECT_TRUE(contains(load("x,y,z,r,ior\n0,0,0,1,1.3").notes.at(0), "without a material column"));
  EXPECT_TRUE(contains(load("1,2,3,4").notes.at(0), "no header"));
  EXPECT_TRUE(contains(load("x;y;z;r\n1;2;3;0,5").notes.at(0), "commas as decimal marks"));
}

TEST_F(Csv, NamesTheFileTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"x,y,z\n1,2,3\n1,2,3abc", R"(a.csv:3: z must be a number, not "3abc")"},
           {"x,y,z\n#DIV/0!,2,3", R"(a.csv:2: x must be a number, not "#DIV/0!")"},
           {"x,y,z\n1,nan,3", "a.csv:2: y must be a finite number, not nan"},
           {"x,y,z\n1e999,2,3", "a.csv:2: x must be a finite number, not inf"},
           {"x,y,z,r\n1,2,3", "a.csv:2: radius is missing"},
           {"x,y,z,r\n1,2,3,0", "a.csv:2: radius must not be zero"},
           {"x,y,z\n1,5,2,5,3,5", "a.csv:2: the row has 6 cells, but there are 3 columns"},
           {"x;y;z\n0.5;1,234;3",
            "a.csv:2: y is \"1,234\", but earlier numbers have a decimal point"},
           {"x,y,w\n1,2,3", "a.csv:1: the header has no column z"},
           {"x,y,z,x\n1,2,3,4", "a.csv:1: the header has two columns for x"},
           {"x,y,z,r,diameter\n", "a.csv:1: the header has both a radius and a diameter"},
           {"x,y,z,red\n", "a.csv:1: the header needs all of red, green and blue"},
           {"x,y,z,red,green,blue\n0,0,0,255,0,0", "a.csv:2: color must be from 0 to 1"},
           {"x,y,z,material\n0,0,0,glas",
            R"(a.csv:2: unknown material type "glas" (did you mean "glass"?))"},
           {"x,y,z\n1,2,\"3\n4,5,6", "a.csv:2: a quote is not closed"},
           {"x,y,z,type\n1,2,3,\"a\n1,2,4,b\n1,2,5,\"c\n", "a.csv:2: a quote is not closed"},
           {"x (um),y (um),z (um),r [nm]\n1,2,3,500",
            "a.csv:1: the header has lengths in nm and in um"},
           {"1,2,3,4,5", "a.csv:1: 5 numbers and no header"},
           {"some\nprose", "a.csv:1: expected a header"},
           {"x,y,z\n", "a.csv has a header but no rows"},
           {"", "a.csv is empty"},
           {std::string("\x1f\x8b\x08\0\1\2", 6), "a.csv:1: this is binary data"},
           {std::string(2 << 20, '7'), "a.csv:1: the line is longer than"}}) {
    EXPECT_TRUE(refuses([&, &bytes = text] { load(bytes); }, message));
  }
}

}  // namespace
}  // namespace spherelab::test
