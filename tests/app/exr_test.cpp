#include "support/image/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <map>

#include "tests/support/errors.h"

// EXR files as other programs write and read them.

namespace spherelab::test {
namespace {

using Floats = std::vector<float>;
using Planes = std::map<std::string, Floats>;

std::string exr_of(Imf::Header header, const Planes& planes) {
  Imf::FrameBuffer buffer;
  for (const auto& [name, values] : planes) {
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), header.dataWindow()));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(buffer);
    file.writePixels(header.dataWindow().size().y + 1);
  }
  return stream.str();
}

Floats pixels_of(const Imf::Header& header, const Planes& planes) {
  Floats values;
  for (const Rgba& p : decode_exr(exr_of(header, planes)).pixels)
    values.insert(values.end(), {p.red, p.green, p.blue, p.alpha});
  return values;
}

TEST(Exr, RowsAreUprightInEitherOrderAndEveryCodec) {
  for (const Imf::LineOrder order : {Imf::INCREASING_Y, Imf::DECREASING_Y}) {
    for (const auto codec : {Imf::NO_COMPRESSION, Imf::PIZ_COMPRESSION, Imf::PXR24_COMPRESSION,
                             Imf::DWAA_COMPRESSION}) {
      Imf::Header header(1, 2);
      header.lineOrder() = order;
      header.compression() = codec;
      EXPECT_EQ(pixels_of(header, {{"R", {1, 4}}, {"G", {2, 5}}, {"B", {3, 6}}}),
                (Floats{1, 2, 3, 1, 4, 5, 6, 1}));
    }
  }
}

TEST(Exr, OneChannelIsAnOpaqueGrey) {
  EXPECT_EQ(pixels_of({1, 1}, {{"Y", {3}}}), (Floats{3, 3, 3, 1}));
  EXPECT_EQ(pixels_of({1, 1}, {{"depth.Z", {3}}}), (Floats{3, 3, 3, 1}));
  EXPECT_EQ(pixels_of({1, 1}, {{"Y", {3}}, {"A", {0.5f}}}), (Floats{3, 3, 3, 0.5f}));
}

TEST(Exr, ThePictureIsTheDisplayWindow) {
  const Imath::Box2i display({-1, 5}, {0, 5});
  const Imath::Box2i data({0, 5}, {1, 6});
  EXPECT_EQ(pixels_of({display, data}, {{"Y", {7, 8, 9, 10}}}), (Floats{0, 0, 0, 1, 7, 7, 7, 1}));
  EXPECT_EQ(pixels_of({display, data}, {{"Y", {7, 8, 9, 10}}, {"A", {1, 1, 1, 1}}}),
            (Floats{0, 0, 0, 0, 7, 7, 7, 1}));
}

TEST(Exr, TakesTheUnnamedLayerOrTheOnlyOneAndGuessesNoOther) {
  Planes planes{{"View.Combined.R", {1}},
                {"View.Combined.G", {2}},
                {"View.Combined.B", {3}},
                {"N.X", {0}},
                {"N.Y", {1}},
                {"N.Z", {0}}};
  EXPECT_EQ(pixels_of({1, 1}, planes), (Floats{1, 2, 3, 1}));
  planes.insert({{"albedo.R", {4}}, {"albedo.G", {4}}, {"albedo.B", {4}}});
  EXPECT_TRUE(refuses(
      [&] {
        pixels_of({1, 1}, planes);
      },
      R"(2 layers, such as "View.Combined" and "albedo")"));
  planes.insert({{"R", {7}}, {"G", {8}}, {"B", {9}}});
  EXPECT_EQ(pixels_of({1, 1}, planes), (Floats{7, 8, 9, 1}));
  EXPECT_TRUE(refuses(
      [&] {
        pixels_of({1, 1}, {{"U", {1}}, {"V", {1}}});
      },
      "no channels R, G and B"));
}

TEST(Exr, WhatIsWrittenKeepsEveryBit) {
  Image image(1, 2);
  image.pixels = {{1, 0.2f, 0, 1}, {0.1f, 0.2f, 7, 0.5f}};
  Imf::StdISStream stream;
  stream.str(encode_exr(image));
  Imf::InputFile file(stream);
  ASSERT_EQ(file.header().dataWindow().max, Imath::V2i(0, 1));
  Planes planes;
  Imf::FrameBuffer buffer;
  for (const char* name : {"R", "G", "B", "A"}) {
    planes[name].resize(2);
    buffer.insert(name,
                  Imf::Slice::Make(Imf::FLOAT, planes[name].data(), file.header().dataWindow()));
  }
  file.setFrameBuffer(buffer);
  file.readPixels(0, 1);
  EXPECT_EQ(planes,
            (Planes{{"R", {1, 0.1f}}, {"G", {0.2f, 0.2f}}, {"B", {0, 7}}, {"A", {1, 0.5f}}}));
}

}  // namespace
}  // namespace spherelab::test
