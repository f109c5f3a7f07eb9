#include "support/image/exr.h"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "support/image/display.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/names.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

/// The channels of a file that make one picture.
struct Layer {
  int part;
  std::string prefix;  ///< Empty, or a name and a dot.
  std::string grey;    ///< The channel that stands for all of R, G and B, if one does.
};

std::vector<Layer> layers_in(const Imf::ChannelList& channels, int part) {
  std::vector<Layer> layers;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    const std::string name = channel.name();
    const std::string prefix = name.substr(0, name.rfind('.') + 1);
    const auto has = [&](const char* letter) {
      return channels.findChannel(prefix + letter) != nullptr;
    };
    const bool is_alone = channel == channels.begin() && ++channels.begin() == channels.end();
    // Beside X, a Y is a coordinate, and beside RY it lacks the colour.
    const bool is_luminance = name == prefix + "Y" && !has("R") && !has("X") && !has("RY");
    if (name == prefix + "R" && has("G") && has("B")) layers.push_back({part, prefix, ""});
    if (is_alone || is_luminance) layers.push_back({part, prefix, name});
  }
  return layers;
}

/// The first that has no name, or else the only one.
Layer main_layer(const Imf::MultiPartInputFile& file) {
  std::vector<Layer> layers;
  for (int part = 0; part < file.parts(); ++part) {
    for (const Layer& layer : layers_in(file.header(part).channels(), part)) {
      if (part == 0 && layer.prefix.empty()) return layer;
      layers.push_back(layer);
    }
  }
  if (layers.size() == 1) return layers.front();
  if (layers.empty())
    throw InputError("the EXR file has no channels R, G and B, nor a grey one; save it as RGB");
  const auto name_of = [&](const Layer& layer) {
    const Imf::Header& header = file.header(layer.part);
    return in_quotes(layer.prefix.empty() && header.hasName()
                         ? header.name()
                         : layer.prefix.substr(0, layer.prefix.size() - 1));
  };
  throw InputError(
      "the EXR file has {} layers, such as {} and {}, and none is the main one; save one alone",
      layers.size(), name_of(layers[0]), name_of(layers[1]));
}

constexpr std::array<std::pair<const char*, float Rgba::*>, 4> kExrChannels{
    {{"R", &Rgba::red}, {"G", &Rgba::green}, {"B", &Rgba::blue}, {"A", &Rgba::alpha}}};

Imf::Slice slice_of(const Image& image, float Rgba::*member, const Imath::Box2i& window) {
  return Imf::Slice::Make(Imf::FLOAT, &(image.pixels.data()->*member), window, sizeof(Rgba),
                          sizeof(Rgba) * image.width);
}

std::pair<std::int64_t, std::int64_t> size_of(const Imath::Box2i& window) {
  return {std::int64_t{window.max.x} - window.min.x + 1,
          std::int64_t{window.max.y} - window.min.y + 1};
}

Image read_layer(Imf::InputPart part, const Layer& layer) {
  const Imf::Header& header = part.header();
  const Imath::Box2i& data = header.dataWindow();
  const bool has_alpha = layer.grey != layer.prefix + "A" &&
                         header.channels().findChannel(layer.prefix + "A") != nullptr;
  const Rgba nothing{0, 0, 0, has_alpha ? 0.0f : 1.0f};
  const auto [width, height] = size_of(data);
  require_room_for_image(width, height);
  // A header may promise far more than the file holds, so memory is touched as the rows come.
  Image stored(static_cast<std::uint32_t>(width), 0);
  stored.pixels.reserve(static_cast<std::size_t>(width * height));
  Imf::FrameBuffer buffer;
  for (const auto& [letter, member] : kExrChannels) {
    if (member == &Rgba::alpha ? has_alpha : layer.grey.empty())
      buffer.insert(layer.prefix + letter, slice_of(stored, member, data));
  }
  if (!layer.grey.empty()) buffer.insert(layer.grey, slice_of(stored, &Rgba::red, data));
  part.setFrameBuffer(buffer);
  while (stored.height < height) {
    const int first = data.min.y + static_cast<int>(stored.height);
    stored.height = std::min(stored.height + 64, static_cast<std::uint32_t>(height));
    stored.pixels.resize(std::size_t{stored.width} * stored.height, nothing);
    part.readPixels(first, data.min.y + static_cast<int>(stored.height - 1));
  }
  if (!layer.grey.empty()) {
    for (Rgba& pixel : stored.pixels) pixel.green = pixel.blue = pixel.red;
  }

  // The picture is the display window. The stored pixels may fall short of it, or reach past it.
  const Imath::Box2i& display = header.displayWindow();
  if (display == data) return stored;
  Image image = std::apply(blank_image, size_of(display));
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      const Imath::V2i at = display.min + Imath::V2i(static_cast<int>(x), static_cast<int>(y));
      const Imath::V2i within = at - data.min;
      image.at(x, y) = data.intersects(at) ? stored.at(static_cast<std::uint32_t>(within.x),
                                                       static_cast<std::uint32_t>(within.y))
                                           : nothing;
    }
  }
  return image;
}

/// A channel for each of `names`, which are the 32-bit parts of a value. An empty layer gets none.
template <class Value>
void add_layer(Imf::Header& header, Imf::FrameBuffer& buffer, const std::vector<Value>& values,
               Imf::PixelType type, std::initializer_list<const char*> names) {
  if (values.empty()) return;
  const auto [width, height] = size_of(header.dataWindow());
  if (std::cmp_not_equal(values.size(), width * height))
    throw std::invalid_argument("a layer is not the size of the picture");
  const char* part = reinterpret_cast<const char*>(values.data());
  for (const char* name : names) {
    header.channels().insert(name, Imf::Channel(type));
    buffer.insert(name, Imf::Slice::Make(type, part, header.dataWindow(), sizeof(Value)));
    part += sizeof(std::uint32_t);
  }
}

constexpr std::string_view kOwnAttribute = "spherelab/";

template <class Use>
auto with_exr(std::string_view bytes, const Use& use) {
  // Or it would allocate whatever a damaged header asks for.
  Imf::Header::setMaxImageSize(limits::kImageSide, limits::kImageSide);
  Imf::Header::setMaxTileSize(limits::kImageSide, limits::kImageSide);
  Imf::StdISStream stream;
  stream.str(std::string(bytes));
  try {
    Imf::MultiPartInputFile file(stream);
    return use(file);
  } catch (const Iex::BaseExc& error) {
    throw InputError("the EXR file is cut off, damaged or not a flat picture: {}", error.what());
  }
}

}  // namespace

Image decode_exr(std::string_view bytes) {
  return with_exr(bytes, [](Imf::MultiPartInputFile& file) {
    const Layer layer = main_layer(file);
    return read_layer({file, layer.part}, layer);
  });
}

Metadata exr_metadata(std::string_view bytes) {
  return with_exr(bytes, [](const Imf::MultiPartInputFile& file) {
    Metadata metadata;
    for (auto entry = file.header(0).begin(); entry != file.header(0).end(); ++entry) {
      const std::string_view name = entry.name();
      const auto* text = dynamic_cast<const Imf::StringAttribute*>(&entry.attribute());
      if (text != nullptr && name.starts_with(kOwnAttribute))
        metadata.emplace_back(name.substr(kOwnAttribute.size()), text->value());
    }
    return metadata;
  });
}

std::string encode_exr(const Image& image, const Metadata& metadata, const ImageLayers& layers) {
  Imf::Header header(static_cast<int>(image.width), static_cast<int>(image.height));
  header.compression() = Imf::ZIP_COMPRESSION;
  for (const auto& [keyword, text] : metadata)
    header.insert(std::string(kOwnAttribute) + keyword, Imf::StringAttribute(as_utf8(text)));
  Imf::FrameBuffer buffer;
  for (const auto& [letter, member] : kExrChannels) {
    if (member == &Rgba::alpha && is_opaque(image)) continue;
    header.channels().insert(letter, Imf::Channel(Imf::FLOAT));
    buffer.insert(letter, slice_of(image, member, header.dataWindow()));
  }
  add_layer(header, buffer, layers.normal, Imf::FLOAT, {"normal.X", "normal.Y", "normal.Z"});
  add_layer(header, buffer, layers.depth, Imf::FLOAT, {"depth.Z"});
  add_layer(header, buffer, layers.albedo, Imf::FLOAT, {"albedo.R", "albedo.G", "albedo.B"});
  add_layer(header, buffer, layers.index, Imf::UINT, {"index.id"});
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header);  // Its table of offsets is written when it goes.
    file.setFrameBuffer(buffer);
    file.writePixels(static_cast<int>(image.height));
  }
  return stream.str();
}

}  // namespace spherelab
