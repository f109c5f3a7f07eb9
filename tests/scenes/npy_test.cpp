#include <algorithm>
#include <bit>

#include "tests/scenes/reading.h"
#include "tests/scenes/writing.h"

namespace spherelab::test {
namespace {

class Npy : public ReaderTest {
 protected:
  Npy() : ReaderTest("a.npy") {}

  template <class Number>
  static std::string data(const std::vector<Number>& numbers, bool is_big_endian = false) {
    std::string bytes;
    for (const Number number : numbers) {
      auto item = std::bit_cast<std::array<char, sizeof number>>(number);
      if (is_big_endian) std::reverse(item.begin(), item.end());
      bytes.append(item.begin(), item.end());
    }
    return bytes;
  }
};

TEST_F(Npy, ReadsEveryTypeOrderAndVersion) {
  for (const std::string& file :
       {npy_start("<f4", "(2, 3)") + data<float>({1, 2, -3, 4, 5, 6}),
        npy_start(">f8", "(2, 3)", false, 2) + data<double>({1, 2, -3, 4, 5, 6}, true),
        npy_start("<i8", "(2L, 3L)", false, 3) + data<std::int64_t>({1, 2, -3, 4, 5, 6}),
        npy_start(">i2", "(2, 3)", true) + data<std::int16_t>({1, 4, 2, 5, -3, 6}, true),
        npy_start("|i1", "(1, 2, 3)") + data<std::int8_t>({1, 2, -3, 4, 5, 6})}) {
    EXPECT_EQ(geometry(load(file)), (Numbers{1, 2, -3, 0, 4, 5, 6, 0})) << file.substr(10, 60);
    EXPECT_EQ(centers(load(gzipped(file))), (Numbers{1, 2, -3, 4, 5, 6})) << file.substr(10, 60);
  }
}

TEST_F(Npy, TheFourthColumnIsTheRadiusUnlessNamedOtherwise) {
  const std::string file = npy_start("<f4", "(1, 4)") + data<float>({1, 2, 3, 4});
  EXPECT_EQ(geometry(load(file)), (Numbers{1, 2, 3, 4}));
  EXPECT_TRUE(contains(notes(), "fourth column as the radius; --columns"));

  const Particles typed = load(file, with_columns({"type", "x", "y", "z"}));
  EXPECT_EQ(geometry(typed), (Numbers{2, 3, 4, 0}));
  EXPECT_EQ(typed.topology.types.names, Texts{"1"});
  ReadOptions options = with_columns({"x", "y", "z", "heat"});
  options.wanted = {"heat"};
  EXPECT_EQ(load(file, options).properties.at(0).numbers, Values{4});
}

TEST_F(Npy, ReadsFramesInFortranOrder) {
  Trajectory frames = open(npy_start("|u1", "(2, 2, 3)", true) +
                           data<std::uint8_t>({1, 7, 4, 10, 2, 8, 5, 11, 3, 9, 6, 200}));
  EXPECT_EQ(frames.count(), 2);
  EXPECT_EQ(centers(frames.read(1).value()), (Numbers{7, 8, 9, 10, 11, 200}));
}

// Swapped bytes take the general path, and native ones the quick one.
TEST_F(Npy, PlainRowsEqualAnyOthers) {
  constexpr std::size_t kRows = 20'000;  // Several blocks.
  std::vector<double> doubles(8 * kRows);
  for (std::size_t i = 0; i < doubles.size(); ++i)
    doubles[i] = static_cast<double>(1 + i % 97) / 97;
  doubles[8 * 15'000 + 1] = -1e6 - 0.01;
  const std::vector<float> floats(doubles.begin(), doubles.end());
  const auto expect_the_same = [&](const std::string& type, const auto& numbers, Texts columns) {
    const ReadOptions options = with_columns(std::move(columns));
    const Particles quick = load(npy_start("<" + type, "(20000, 8)") + data(numbers), options);
    const Particles general =
        load(npy_start(">" + type, "(20000, 8)") + data(numbers, true), options);
    EXPECT_EQ(quick.spheres.size(), kRows);
    EXPECT_TRUE(data(quick.spheres) == data(general.spheres));
    EXPECT_TRUE(data(quick.surfaces) == data(general.surfaces));
    EXPECT_EQ(quick.rounding, general.rounding);
  };
  for (const Texts& columns : {Texts{"blue", "z", "a", "x", "radius", "red", "y", "green"},
                               Texts{"x", "y", "z", "diameter", "a", "b", "c", "d"},
                               Texts{"x", "y", "z", "a", "b", "c", "d", "e"}}) {
    expect_the_same("f4", floats, columns);
    expect_the_same("f8", doubles, columns);
  }
}

TEST_F(Npy, AWrongNumberAmongPlainRowsIsNamed) {
  for (const auto& [column, number, message] : {std::tuple(0U, NAN, "x must be a finite"),
                                                {2U, -2e15f, "z must be from"},
                                                {3U, 0.0f, "radius must not be zero"},
                                                {3U, 1e-16f, "radius must be from"},
                                                {3U, INFINITY, "radius must be a finite"},
                                                {4U, -0.1f, "color must be from"},
                                                {6U, 1.1f, "color must be from"}}) {
    std::vector<float> numbers(std::size_t{7} * 12'000, 0.5f);
    numbers[7 * 11'000 + column] = number;
    EXPECT_TRUE(is_refused(npy_start("<f4", "(12000, 7)") + data(numbers),
                           std::string("row 11000 of frame 0: ") + message,
                           with_columns({"x", "y", "z", "radius", "red", "green", "blue"})));
  }
}

TEST_F(Npy, NamesTheFileAndTheCause) {
  const std::string row = data<float>({0, 0, 0});
  for (const auto& [file, message] : std::vector<std::pair<std::string, std::string>>{
           {"x,y,z\n1,2,3\n", "a.npy is not a NumPy array file"},
           {npy_start("<f4", "(1, 3)", false, 4), "version 4"},
           {npy_start("<f4", "(1, 3)").substr(0, 40), "a.npy: the file ends within its header"},
           {npy_start("<f4", "(3,)") + row, "a.npy: the array's shape is \"(3,)\""},
           {npy_start("<f4", "(3, 500)"), "name the columns with --columns, or transpose it"},
           {npy_start("<f4", "(3, 5000)"), "or frames of those; transpose it"},
           {npy_start("|O", "(1, 3)"), R"(the array's type is "|O")"},
           {npy_start("<f4", "(999999999, 3)") + row,
            "a.npy: the file ends within the 999999999 rows"},
           {npy_start("<f4", "(999999999, 3)", true) + row, "a.npy: the file ends within"},
           {npy_start("<f4", "(2, 3)") + row + data<float>({0, INFINITY, 0}),
            "a.npy: row 1 of frame 0: y must be a finite number"}}) {
    EXPECT_TRUE(is_refused(file, message));
  }
}

}  // namespace
}  // namespace spherelab::test
