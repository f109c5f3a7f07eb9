#include <cmath>

#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

class Csv : public ReaderTest {
 protected:
  Csv() : ReaderTest("a.csv") {}

  std::string notes_on(std::string_view text) {
    load(text);
    return notes();
  }
};

TEST_F(Csv, ReadsTheSameTableHoweverItWasSaved) {
  for (const std::string& text : std::vector<std::string>{
           "x,y,z,radius\n1,2,-3,0.5\n4,5,6,2\n",
           "r,z,y,x\n0.5,-3,2,1\n2,6,5,4",
           "X (nm),Y [nm],Z,Diameter\r\n1,2,-3,1\r\n4,5,6,4\r\n",
           "\xef\xbb\xbfx,y,z,r\r1,2,-3,.5\r4,5,6,2.\r",
           "x;y;z;r\n1;2;-3;0,5\n4;5;6;2\n",
           "x\ty\tz\tr\n+1\t2\t\u22123\t5e-1\n4\t5\t6\t0.2D+01\n",
           "  x  y z \t r\n 1  2 -3 0.5 \n4 5 6 2\n",
           "\"x\",\"y\",\"z\",\"r\"\n\"1\", \"2\" ,\"-3\",\"0,5\"\n4,5,6,2\n",
           "Run 7, cooled\n\nx, y, z, r,\n1, 2, -3, 0.5,\n,,,,\n# halfway\n4, 5, 6, 2,\n# end",
           "# x y z r\n1 2 -3 0.5\n4 5 6 2\n",
           "1,2,-3,0.5\n4,5,6,2\n",
           "# id x y z r\n7,1,2,-3,0.5\n8,4,5,6,2\n",
           "# r, x, y, z\n0.5 1 2 -3\n2 4 5 6\n",
           "# r x y z\n0.5,1,2,-3,\n2,4,5,6,\n",
           "# columns: x y z\n1 2 -3 0.5\n4 5 6 2\n",
           "# x, y, z, radius in mm\nr,x,y,z\n0.5,1,2,-3\n2,4,5,6\n",
           "beads at x y z in nm\nx,y,z,r\n# z,y,x,r\n1,2,-3,0.5\n4,5,6,2\n",
           "x y z (nm) radius (nm) id\n1 2 -3 0.5 7\n4 5 6 2 8\n",
           "x,y,z,r\n1,2,-3,0.5\nx,y,z,r\n4,5,6,2\n",
           "r,Coordinates:0,\"Points:0\",\"Points:1\",\"Points:2\"\n0.5,9,1,2,-3\n2,9,4,5,6\n",
           "Point ID,Points_0,Points_1,Points_2,Points_Magnitude,r\n0,1,2,-3,9,.5\n1,4,5,6,9,2\n",
           "x coord, y coord, z coord, particle radius\n1, 2, -3, 0.5\n4, 5, 6, 2\n",
           "Position.Z [m]\tPosition.Y [m]\tPosition.X [m]\tr\n-3\t2\t1\t0.5\n6\t5\t4\t2\n",
           "pos_x,x,y,z,r\n9,1,2,-3,0.5\n9,4,5,6,2\n",
           "//X Y Z Radius\n2\n1 2 -3 0.5\n4 5 6 2\n",
           "\"//X\",\"Y\",\"Z\",\"r\"\n2,,,\n1,2,-3,0.5\n4,5,6,2\n",
           "// x y z r\n1 2 -3 0.5\n4 5 6 2\n",
           "#format id_x_y_z_r_matId\n# a remark\n7\t1\t2\t-3\t0.5\t0\n8\t4\t5\t6\t2\t0\n",
           "#format x_y_z_r_attrs\n# x y z r a b\n1\t2\t-3\t0.5\t8\t9\n4\t5\t6\t2\t8\t9\n",
           "c,x,y,z,r\n#333333,1,2,-3,0.5\n#decade of runs\n#f00,4,5,6,2\n",
           "x y z r\n#facade 2 points\n1 2 -3 0.5\n4 5 6 2\n",
           "x,y,z,Particle Radius\n1,2,-3,0.5\n4,5,6,2\n",
           "Colour x y z r\n#f00 1 2 -3 0.5\n#00000080 4 5 6 2\n",
           "step,x,y,z,r\n#023456,9,9,9,9\n7,1,2,-3,0.5\n8,4,5,6,2\n",
           ",remark,x,y,z,r\n0,\"two\nlines, \"\"quoted\"\"\",1,2,-3,0.5\n1,,4,5,6,2\n",
           utf16(u"\ufeffx,y,z,r\r\n1,2,-3,0.5\r\n4,5,6,2\r\n", false),
           utf16(u"x,y,z,r\n1,2,-3,0.5\n4,5,6,2", true)}) {
    EXPECT_EQ(geometry(load(text)), (Numbers{1, 2, -3, 0.5, 4, 5, 6, 2})) << text;
  }
}

TEST_F(Csv, SaysWhatOtherProgramsTablesNeed) {
  EXPECT_TRUE(contains(notes_on("0,1,2\n0.5,0.5,0.5\n"), "if pandas wrote it"));
  EXPECT_FALSE(contains(notes_on("0,1,3\n0.5,0.5,0.5\n"), "pandas"));
  const std::string paraview = "\"Points:0\",\"Points:1\",\"Points:2\"\n1,2,3\n";
  EXPECT_EQ(centers(load(paraview, with_columns({"z", "y", "x"}))), (Numbers{3, 2, 1}));
  EXPECT_TRUE(is_refused("a,b,c\n1,2,3\n", "a.csv:1: the header has no column x; --columns names"));
  const std::string spaced = "x y z Contact force radius mass\n1 2 3 4 5 6\n";
  EXPECT_TRUE(is_refused(spaced, "a.csv:1: the header has 7 words, but a row has 6 cells"));
  EXPECT_EQ(geometry(load(spaced, with_columns({"x", "y", "z", "force", "radius", "mass"}))),
            (Numbers{1, 2, 3, 5}));
  EXPECT_TRUE(is_refused("id,x,y,z\n#7,1,2,3\n", "those that begin with # are comments"));
}

TEST_F(Csv, TheRowsTellWhichWordsOfAHeaderAreOneName) {
  for (const char* text :
       {"Particle ID X Y Z\n7 1 2 3\n", "# Particle ID X Y Z\n7 1 2 3\n",
        "# Particle ID X Y Z\n7,1,2,3\n", "Position Z Position Y Position X\n3 2 1\n",
        "Atom type X coord Y coord Z coord\nA 1 2 3\n"}) {
    EXPECT_EQ(centers(load(text)), (Numbers{1, 2, 3})) << text;
    EXPECT_TRUE(contains(notes(), "took the columns to be")) << text;
  }
  EXPECT_EQ(geometry(load("Particle ID X Y Z Particle Radius\n7 1 2 3 4\n")),
            (Numbers{1, 2, 3, 4}));
  for (const char* text : {"atom id x y z\nC 7 1 2 3\n", "atom type x y z\n7 1 1 2 3\n"}) {
    EXPECT_EQ(centers(load(text)), (Numbers{1, 2, 3})) << text;
    EXPECT_TRUE(contains(notes(), "as two columns, since a row has 5 cells")) << text;
  }
  EXPECT_EQ(geometry(load("x y z coord r particle id\n1 2 3 12 4 8 9\n")), (Numbers{1, 2, 3, 4}));
  EXPECT_EQ(geometry(load("# the beads at x y z r\n1 2 3 4\n")), (Numbers{1, 2, 3, 4}));
}

TEST_F(Csv, RefusesAHeaderWhoseWordsFitTheRowsInTwoWays) {
  for (const char* text : {"Particle ID X Y Z\n7 1 2 3 4\n", "# Particle ID X Y Z\n7 1 2 3 4\n"}) {
    EXPECT_TRUE(is_refused(text, R"(a.csv:1: "Particle ID" may name one column or two)"));
    EXPECT_EQ(geometry(load(text, with_columns({"id", "x", "y", "z", "r"}))),
              (Numbers{1, 2, 3, 4}));
  }
  const char* unknown = "# Time step X Y Z\n7 1 2 3\n";
  EXPECT_TRUE(is_refused(unknown, "a.csv:1: the comment names 5 columns, but a row has 4 cells"));
  EXPECT_EQ(centers(load(unknown, with_columns({"t", "x", "y", "z"}))), (Numbers{1, 2, 3}));
  EXPECT_TRUE(is_refused("x y z Contact force speed\n1 2 3 4 5\n", "the header has 6 words",
                         with_column("force")));
}

TEST_F(Csv, CloudComparesColoursAreAScreens) {
  for (const char* text :
       {"//X,Y,Z,R,G,B\n0,0,0,255,128,0\n", "//X;Y;Z;Rf;Gf;Bf\n1\n0;0;0;1;0.502;0\n"})
    EXPECT_EQ(widen(load(text).surfaces.at(0).color), widen(linear_color(0xff8000))) << text;
  EXPECT_TRUE(is_refused("//X,Y,Z,R,G,B\n0,0,0,256,0,0\n", "color must be from 0 to 255"));
}

TEST_F(Csv, ThousandsAreReadOnlyWhereThereIsNoDoubt) {
  const auto with_mark = [](DecimalMark mark) {
    ReadOptions options;
    options.decimal_mark = mark;
    return options;
  };
  const std::string doubtful = "x,y,z\n\"1,200\",950,\"-12,345\"\n";
  EXPECT_TRUE(is_refused(doubtful, "thousands separator or a decimal comma; give --decimal point"));
  EXPECT_EQ(centers(load(doubtful, with_mark(DecimalMark::kPoint))), (Numbers{1200, 950, -12345}));
  EXPECT_EQ(centers(load(doubtful, with_mark(DecimalMark::kComma))),
            (Numbers{1.2f, 950, -12.345f}));
  EXPECT_EQ(notes(), "");
  EXPECT_EQ(centers(load("x;y;z\n1,200;2;3\n")), (Numbers{1.2f, 2, 3}));
  EXPECT_TRUE(contains(notes(), "if they group thousands, give --decimal point"));
  EXPECT_EQ(centers(load("x,y,z\n\"1,200\",\"0,500\",3\n")), (Numbers{1.2f, 0.5, 3}));
  EXPECT_EQ(centers(load("x;y;z\n1,234.5;1,200;0.5\n")), (Numbers{1234.5, 1200, 0.5}));
  EXPECT_EQ(centers(load("x;y;z\n1.234.567;1.200;0,5\n")), (Numbers{1234567, 1200, 0.5}));
  EXPECT_TRUE(is_refused("x;y;z\n1,200;1,234.5;3\n", "say which is which with --decimal"));
  EXPECT_TRUE(is_refused("x;y;z\n12,34.5;2;3\n", "x must be a number"));
  EXPECT_TRUE(is_refused("x;y;z\n0,5;2;3\n", "--decimal asks for a decimal point",
                         with_mark(DecimalMark::kPoint)));
}

TEST_F(Csv, AMissingValueLeavesAColumnNumbersAndNumbersKeepTheirDigits) {
  for (const std::string missing : {"NA", "N/A", "null", "None", "#N/A", "<NA>", "-", "nan", ""}) {
    const Values values =
        load("x,y,z,t\n0,0,0," + missing + "\n1,0,0,1700000001\n", with_column("t"))
            .properties.at(0)
            .numbers;
    ASSERT_EQ(values.size(), 2) << missing;
    EXPECT_TRUE(std::isnan(values[0]));
    EXPECT_EQ(values[1], 1700000001);
  }
  EXPECT_EQ(
      each_of(load("x,y,z,ion\n0,0,0,NA\n1,0,0,CL\n", with_column("ion")).properties.at(0).labels),
      (Texts{"NA", "CL"}));
}

TEST_F(Csv, TextThatIsNotUtf8StaysDistinct) {
  const Particles table =
      load("x,y,z,type,H\xf6he\n0,0,0,Gr\xe4s,1\n1,0,0,Gr\xf6s,2\n", with_column("H\\xf6he"));
  EXPECT_EQ(table.topology.types.names, (Texts{"Gr\\xe4s", "Gr\\xf6s"}));
  EXPECT_EQ(table.column_names.back(), "H\\xf6he");
  EXPECT_EQ(table.properties.at(0).numbers, (Values{1, 2}));
  EXPECT_TRUE(contains(notes(), "not UTF-8"));
}

TEST_F(Csv, AtomsInNanometresFitTheirRadii) {
  EXPECT_EQ(centers(load("x (nm),y (nm),z (nm),element\n1,2,3,C\n")), (Numbers{10, 20, 30}));
  EXPECT_EQ(centers(load("x (nm),y (nm),z (nm),element,r\n1,2,3,C,0.1\n")), (Numbers{1, 2, 3}));
  EXPECT_EQ(centers(load("x (AU),y (AU),z (AU)\n1,2,3\n")), (Numbers{1, 2, 3}));
}

TEST_F(Csv, AnElementMayBeAnAtomicNumber) {
  EXPECT_EQ(load("x,y,z,element\n0,0,0,6\n1,0,0,8\n").topology.types.names, (Texts{"C", "O"}));
  EXPECT_EQ(load("x,y,z,species\n0,0,0,1\n1,0,0,2\n").topology.types.names, (Texts{"1", "2"}));
}

TEST_F(Csv, ReadsLinesAcrossTheEdgesOfItsBuffer) {
  std::string text = "x,y,z,r\r\n";
  for (int i = 0; i < 70000; ++i) text += fmt::format("{},0,0,1\r\n", i);
  const Particles table = load(text);
  ASSERT_EQ(table.spheres.size(), 70000);
  for (std::size_t i = 0; i < 70000; ++i) ASSERT_EQ(table.spheres[i].center.x, i);
  EXPECT_TRUE(is_refused(text + "oops,0,0,1", "a.csv:70002: x must be a number"));
}

TEST_F(Csv, WhatOneThreadLearnsReachesTheNext) {
  std::string text = "x;y;z;remark;material\n";
  for (int i = 0; i < 30000; ++i) {
    text += fmt::format("{};0;0;\"a\n1;2;3\nb\";{}\n", i, i < 29999 ? "glass" : "metal");
  }
  const Particles table = load(text);
  ASSERT_EQ(table.spheres.size(), 30000);
  EXPECT_EQ(table.materials.at(table.surfaces.back().material).kind, MaterialKind::kMetal);

  std::string wholes;
  for (int i = 0; i < 30000; ++i) wholes += "1;2;3;4\n";
  text = "x;y;z;tag\n" + wholes + "0,5;0;0;word\n" + wholes;
  const Texts tags = each_of(load(text, with_column("tag")).properties.at(0).labels);
  EXPECT_EQ((Texts{tags.at(0), tags.at(30000), tags.at(60000)}), (Texts{"4", "word", "4"}));
  EXPECT_TRUE(is_refused(text + "0.5;0;0\n", "a.csv:60003: x is \"0.5\", but earlier numbers"));
}

TEST_F(Csv, ReadsColoursAndSharesMaterials) {
  const Particles table = load(
      "x,y,z,r,red,green,blue,material,fuzz,ior\n0,0,0,1,1,0.5,0,Metal,0.25,0\n"
      "1,0,0,1,,,,glass,,1.25\n2,0,0,1,0,0,0,metal,0.25,\n3,0,0,1,0,0,0,,,\n");
  ASSERT_EQ(table.materials.size(), 3);
  EXPECT_EQ(widen(table.surfaces[0].color), (Vec3d{1, 0.5, 0}));
  EXPECT_EQ(widen(table.surfaces[1].color), widen(kNoColor));
  EXPECT_EQ(table.materials[table.surfaces[2].material].fuzz, 0.25);
  EXPECT_EQ(table.materials[table.surfaces[1].material].ior, 1.25);
  EXPECT_EQ(table.materials[table.surfaces[3].material].kind, MaterialKind::kDiffuse);
}

TEST_F(Csv, RBesideGAndBIsRed) {
  const Particles table = load("x,y,z,r,g,b\n0,0,0,0.25,0.5,1\n4,0,0,1,1,1\n");
  EXPECT_EQ(widen(table.surfaces[0].color), (Vec3d{0.25, 0.5, 1}));
  EXPECT_FALSE(table.has_radii);
  EXPECT_TRUE(table.materials.empty());
}

TEST_F(Csv, TakesAnyLabelAsAType) {
  const Particles table =
      load(utf16(u"\ufeffx,y,z,r,type\n0,0,0,1,Cu\n1,0,0,1,\u00e9\U0001F535\n2,0,0,1,Cu", false));
  EXPECT_EQ(table.topology.types.names, (Texts{"Cu", "\u00e9\U0001F535"}));
  EXPECT_EQ(table.topology.types.indices, (std::vector<std::uint32_t>{0, 1, 0}));
}

TEST_F(Csv, Utf16IsDecodedAcrossReadsAndNamedWhenBroken) {
  std::u16string text = u"\ufeffx,y,z,type\n";
  for (int i = 0; i < 300'000; ++i) text += u"0,0,0,\U0001F535\n";
  EXPECT_EQ(load(utf16(text, false)).topology.types.names, Texts{"\U0001F535"});
  text[19] = u'a';  // The second half of the first label.
  EXPECT_TRUE(refuses([&] { load(utf16(text, false)); }, "the UTF-16 text is broken at byte 36"));
}

TEST_F(Csv, HasElementsOnlyWhereItSaysSo) {
  EXPECT_FALSE(load("x,y,z,type\n0,0,0,B").topology.types_are_elements);
  EXPECT_TRUE(
      load("x,y,z,type\n0,0,0,B", with_labels(LabelKind::kElements)).topology.types_are_elements);
  EXPECT_EQ(load("x,y,z,type,Element\n0,0,0,1,FE").topology.types.names, Texts{"Fe"});
  EXPECT_TRUE(
      is_refused("x,y,z\n0,0,0", "--labels does not apply", with_labels(LabelKind::kTypes)));
}

TEST_F(Csv, KeepsTheColumnThatIsAskedFor) {
  const std::string text = "x,y,z,Speed (m/s),batch\n0,0,0,1.5,7\n1,0,0,,\n2,0,0,-2,X\n";
  const Particles speeds = load(text, with_column("speed"));
  EXPECT_EQ(speeds.column_names, (Texts{"x", "y", "z", "Speed (m/s)", "batch"}));
  EXPECT_EQ(speeds.properties.at(0).numbers.at(2), -2);
  EXPECT_TRUE(std::isnan(speeds.properties.at(0).numbers[1]));
  EXPECT_TRUE(contains(notes(), "nothing uses the columns \"batch\"\n"));

  const Particles batches = load(text, with_column("BATCH"));
  EXPECT_EQ(each_of(batches.properties.at(0).labels), (Texts{"7", "", "X"}));
  EXPECT_TRUE(batches.properties.at(0).numbers.empty());
  const Particles both = load(text, wanting({"batch", "btach", "Speed"}));
  EXPECT_EQ(names_of(both.properties), (std::vector<std::string_view>{"batch", "Speed"}));
  EXPECT_EQ(each_of(both.property("batch")->labels), (Texts{"7", "", "X"}));
  EXPECT_EQ(both.property("speed")->numbers.at(2), -2);
}

TEST_F(Csv, TakesNamesForATableWithNoHeader) {
  const ReadOptions options = with_columns({"type", "z", "y", "x", "diameter"});
  const Particles table = load("big,1,2,3,4\nsmall,5,6,7,1\n", options);
  EXPECT_EQ(geometry(table), (Numbers{3, 2, 1, 2, 7, 6, 5, 0.5}));
  EXPECT_EQ(each_of(table.topology.types), (Texts{"big", "small"}));
  EXPECT_TRUE(is_refused("1,2,3\n", "a.csv:1: --columns has 5 names, but a row has 3", options));
  EXPECT_TRUE(is_refused("x,y,z\n1,2,3\n", "a.csv:1: the file names its columns", options));
}

TEST_F(Csv, SaysWhatItGuessed) {
  EXPECT_FALSE(load("x,y,z,raduis\n0,0,0,9\n").has_radii);
  EXPECT_TRUE(contains(notes(), R"("raduis" (did you mean "radius"?))"));
  EXPECT_TRUE(contains(notes_on("id,x,y,z\n#1,0,0,0\n2,1,1,1"), "1 row(s) that begin with #"));
  EXPECT_NEAR(load("x,y,z,r\n0,5400000.2,0,0.04").rounding, 0.2, 1e-6);
  EXPECT_TRUE(contains(notes_on("x,y,z,r,ior\n0,0,0,1,1.3"), "without a material column"));
  EXPECT_TRUE(
      contains(notes_on("x,y,z,type\n0,0,0,Cu\n1,1,1,CU"), R"("Cu" and "CU" as two types)"));
  EXPECT_TRUE(contains(notes_on("1,2,3,4"), "no header"));
  EXPECT_TRUE(contains(notes_on("x;y;z;r\n1;2;3;0,5"), "commas as decimal marks"));
  EXPECT_EQ(notes_on("x,y,z,r\n1,2,3,4\n"), "");
}

TEST_F(Csv, NamesTheFileTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"x,y,z\n1,2,3\n1,2,3abc", R"(a.csv:3: z must be a number, not "3abc")"},
           {"x,y,z\n#DIV/0!,2,3", R"(a.csv:2: x must be a number, not "#DIV/0!")"},
           {"color,x,y,z\n#ff0000,NA,2,3", R"(a.csv:2: x must be a number, not "NA")"},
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
           {"x,y,z\n1,2,\"3" + std::string(2000, '\n'),
            "a.csv:1002: a quote that opens 1000 lines above"},
           {"x (um),y (um),z (um),r [nm]\n1,2,3,500",
            "a.csv:1: the header has lengths in nm and in um"},
           {"1,2,3,4,5", "a.csv:1: 5 numbers and no header"},
           {"some\nprose", "a.csv:1: expected a header"},
           {"x,y,z\n", "a.csv has a header but no rows"},
           {"", "a.csv is empty"},
           {std::string("\x1f\x8b\x08\0\1\2", 6), "a.csv: the gzip data is cut off"},
           {std::string("\x7f\x8b\x08\0\1\2", 6), "a.csv:1: this is binary data"},
           {std::string(2 << 20, '7'), "a.csv:1: the line is longer than"}}) {
    EXPECT_TRUE(is_refused(text, message));
  }
}

}  // namespace
}  // namespace spherelab::test
