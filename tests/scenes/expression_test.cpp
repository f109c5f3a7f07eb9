#include "scenes/select/evaluate.h"
#include "tests/support/errors.h"

namespace spherelab::test {
namespace {

class Expressions : public testing::Test {
 protected:
  Expressions() {
    particles.spheres = {
        {{0, 0, 0}, 1}, {{0.1f, 3, 4}, 1}, {{2, 0, 0}, 2}, {{9, 0, 0}, 2}, {{9, 1, 0}, 2}};
    particles.topology.types = {{"C", "Y", "In", "Na", "O"}, {0, 1, 2, 3, 4}};
    particles.topology.types_are_elements = true;
    particles.topology.is_water = {false, false, false, false, true};
    add_words("name", {"CA", "C1'", "1HB", "Na+", "O-2"});
    add_words("residue", {"HSD", "DG5", "ATP", "NA", "SOL"});
    add_numbers("c_pe[1]", {-3, -2, -1, 0, NAN});
    add_numbers("f_ave.x", {1, 10, 1000, 0.01, 0});
    add_numbers("Diameter (mm)", {1, 2, 3, 4, 5});
    add_numbers("Points:0", {5, 4, 3, 2, 1});
    for (const char* name : {"vx", "vy", "vz"}) add_numbers(name, {0, 1, 2, 3, 4});
  }

  void add_words(const std::string& name, const std::vector<std::string>& words) {
    particles.properties.push_back({name, {}, {words, {0, 1, 2, 3, 4}}, ""});
    particles.column_names.push_back(name);
  }
  void add_numbers(const std::string& name, const std::vector<double>& numbers) {
    particles.properties.push_back({name, numbers, {}, ""});
    particles.column_names.push_back(name);
  }

  /// A digit for each particle.
  std::string chosen(const std::string& text) {
    std::string digits;
    for (const int bit : selected_by(Expression(text), ColumnSet(particles), notes))
      digits += std::to_string(bit);
    return digits;
  }
  std::vector<double> values(const std::string& text) {
    return evaluate(Expression(text), ColumnSet(particles), notes).numbers;
  }

  void expect_each(std::initializer_list<std::pair<const char*, const char*>> cases) {
    for (const auto& [text, digits] : cases) EXPECT_EQ(chosen(text), digits) << text;
    EXPECT_EQ(notes, std::vector<std::string>{});
  }

  Particles particles;
  std::vector<std::string> notes;
};

TEST_F(Expressions, OperatorsBindAsUsual) {
  EXPECT_EQ(values("1 + 2*3 - 8/2/2 - -1")[0], 6);
  EXPECT_EQ(values("-(1+2)*+2e-1/.2")[0], -(1 + 2) * 2e-1 / .2);
  expect_each({{"index == 0 or index == 1 and index == 2", "10000"},
               {"not index < 2 and not water", "00110"},
               {"!(x>1)||index=4&&ALL", "11001"},
               {"x-1>=1 AND x*2!=18", "00100"},
               {"0 < index <= 2", "01100"},
               {"x == 0.1", "01000"},
               {"c_pe[1] not in (-3, 0)", "01101"},
               {"c_pe[1] < 0 or c_pe[1] >= 0", "11110"}});
}

TEST_F(Expressions, HaveFunctions) {
  EXPECT_EQ(values("log10(f_ave.x)"), (std::vector<double>{0, 1, 3, -2, -HUGE_VAL}));
  EXPECT_NEAR(values("log10(7e-20)")[0], std::log10(7e-20), 1e-14);
  EXPECT_EQ(values("sqrt (abs(-9)) + length(y, z)")[1], 8);
  EXPECT_EQ(values("speed"), values("length(vx, vy, vz)"));
  expect_each({{"within(2, index == 0)", "10100"},
               {"within(1 + 1, x > 100)", "00000"},
               {"within(7, within(0, water)) and not water", "00010"}});
}

TEST_F(Expressions, TakeOddColumnsAndWords) {
  expect_each({{"Diameter (mm) > 4 or \"diameter (mm)\" < 2", "10001"},
               {"`Points:0` == 2", "00010"},
               {"name in (C1', 1HB, Na+)", "01110"},
               {"name == Na+ or name == O-2", "00011"},
               {"name != \"C1'\" and 'CA' != name", "00111"},
               {"element in (In, Y)", "01100"},
               {"type == Y", "01000"}});
}

TEST_F(Expressions, KnowTheKindsOfResidue) {
  expect_each({{"protein", "10000"},
               {"backbone", "10000"},
               {"nucleic", "01000"},
               {"ligand", "00100"},
               {"ion", "00010"},
               {"water", "00001"}});
}

TEST_F(Expressions, CountWithTypesThatAreNumbers) {
  particles.topology.types.names = {"1", "2", "3", "10", "20"};
  expect_each({{"type > 2", "00111"}, {"type in (1, 10)", "10010"}});
}

TEST_F(Expressions, NoteAWordThatMatchesNothing) {
  EXPECT_EQ(chosen("residue in (atp, SOL)"), "00001");
  EXPECT_EQ(notes, std::vector<std::string>{R"(unknown residue "atp" (did you mean "ATP"?))"});
}

TEST_F(Expressions, ErrorsMarkThePlace) {
  for (const auto& [text, message] :
       {std::pair("x > 1 and resdue == A",
                  "\"residue\"?)\n  x > 1 and resdue == A\n            ^^^^^^"),
        {"name == \u00e4 and", "or a word\n  name == \u00e4 and\n               ^"},
        {"resname == A", "did you mean \"residue\""},
        {"(x > 1", "closing bracket"},
        {"name == 'CA", "not closed"},
        {"name CA", "expected an operator"},
        {"name in CA", "a list in brackets"},
        {"index == 1 or 2", "a condition is needed"},
        {"name == CA or 1HB", "did you mean name == 1HB?"},
        {"name > 3", "name holds words"},
        {"sqr(x) > 1", "did you mean \"sqrt\""},
        {"within(water)", "write within(DISTANCE, CONDITION)"},
        {"within(x, water)", "cannot depend on a column"},
        {"within(-1, water)", "0 or more"}}) {
    EXPECT_TRUE(refuses([&, &typed = text] { chosen(typed); }, message)) << text;
  }
}

TEST_F(Expressions, MayBeLongButNotDeep) {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '(') + "water" + std::string(depth, ')');
  };
  EXPECT_EQ(chosen(nested(Expression::kMostNesting)), "00001");
  for (const std::string& text :
       {nested(Expression::kMostNesting + 1), std::string(60000, '-'), std::string(60000, '!')})
    EXPECT_TRUE(refuses([&] { chosen(text); }, "nested more than 32 deep"));
  std::string many = "index == 3";
  for (int i = 0; i < 3000; ++i) many += " or index == 7";
  EXPECT_EQ(chosen(many), "00010");
}

TEST_F(Expressions, ReachEveryParticleOfALargeFrame) {
  particles = {};
  for (int i = 0; i < 70001; ++i) particles.spheres.push_back({{static_cast<float>(i), 0, 0}, 1});
  const std::string digits = chosen("within(10, x > 60000 or index < 5)");
  EXPECT_EQ(digits, std::string(15, '1') + std::string(59976, '0') + std::string(10010, '1'));
}

}  // namespace
}  // namespace spherelab::test
