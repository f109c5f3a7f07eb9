#include "backends/accel/environment.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <span>

#include "scenes/model/projection.h"
#include "support/image/image_file.h"
#include "support/input_error.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

void make_physical(Image& picture) {
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    Rgba& texel = picture.pixels[i];
    if (!kernel::is_finite({texel.red, texel.green, texel.blue})) {
      throw InputError(
          "pixel {},{} is not finite; a sun may overflow 16-bit floats, so save it with 32",
          i % picture.width, i / picture.width);
    }
    texel = {std::max(texel.red, 0.0f), std::max(texel.green, 0.0f), std::max(texel.blue, 0.0f), 0};
  }
}

/// The mean over one texel of what bilinear lookups give.
double brightness_at(const Image& picture, std::uint32_t x, std::uint32_t y) {
  const auto blurred = [](double before, double own, double after) {
    return (before + 6 * own + after) / 8;
  };
  const auto in_row = [&](std::uint32_t row) {
    const auto at = [&](std::uint32_t column) {
      const Rgba& texel = picture.at(column, row);
      return double{texel.red} + texel.green + texel.blue;
    };
    return blurred(at((x == 0 ? picture.width : x) - 1), at(x),
                   at(x + 1 == picture.width ? 0 : x + 1));
  };
  return blurred(in_row(y == 0 ? 0 : y - 1), in_row(y),
                 in_row(std::min(y + 1, picture.height - 1)));
}

/// Of the angle from the zenith, to which the solid angle of a row's texels is proportional.
double sine_of_row(std::uint32_t row, std::uint32_t rows) {
  return kernel::on_unit_circle((static_cast<float>(row) + 0.5f) / static_cast<float>(2 * rows)).y;
}

/// Returns the sum of the weights. If that is 0, so is the CDF.
double fill_cdf(std::span<const double> weights, std::span<float> cdf) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double so_far = 0;
  for (std::size_t i = 0; i < weights.size() && total > 0; ++i) {
    so_far += weights[i];
    cdf[i] = static_cast<float>(so_far / total);
  }
  return total;
}

double chance_in(std::span<const float> cdf, std::size_t i) {
  return cdf[i] - (i == 0 ? 0.0 : cdf[i - 1]);
}

double mean_brightness(const Image& picture) {
  double sum = 0;
  double area = 0;
  for (std::uint32_t y = 0; y < picture.height; ++y) {
    const double sine = sine_of_row(y, picture.height);
    for (const Rgba& texel : std::span(&picture.at(0, y), picture.width))
      sum += sine * (double{texel.red} + texel.green + texel.blue);
    area += sine * picture.width;
  }
  return sum / area;
}

EnvironmentMap environment_map_of(Image picture) {
  make_physical(picture);
  const std::uint32_t width = picture.width;
  const std::uint32_t height = picture.height;
  std::vector<float> cdfs(picture.pixels.size() + height);
  const auto cdf_of = [&](std::size_t row) {
    return std::span(cdfs).subspan(row * width, row < height ? width : height);
  };

  // Scattered rays find the dim parts well enough, so only what exceeds the mean is aimed at.
  // Karlik et al., "MIS Compensation", 2019. The margin keeps a plain picture plain.
  const double threshold = mean_brightness(picture) * 1.001;
  std::vector<double> rows(height);
  parallel_for(height, 8, [&](std::size_t first, std::size_t end) {
    std::vector<double> weights(width);
    for (auto y = static_cast<std::uint32_t>(first); y < end; ++y) {
      for (std::uint32_t x = 0; x < width; ++x)
        weights[x] = std::max(brightness_at(picture, x, y) - threshold, 0.0);
      rows[y] = fill_cdf(weights, cdf_of(y)) * sine_of_row(y, height);
    }
  });
  if (fill_cdf(rows, cdf_of(height)) == 0) return {std::move(picture), {}};

  // From the rounded CDFs, so that it is the pdf of what is really drawn.
  const double per_area = 1.0 * width * height / (2 * std::numbers::pi * std::numbers::pi);
  for (std::uint32_t y = 0; y < height; ++y) {
    for (std::uint32_t x = 0; x < width; ++x) {
      picture.at(x, y).alpha =
          static_cast<float>(chance_in(cdf_of(height), y) * chance_in(cdf_of(y), x) * per_area);
    }
  }
  return {std::move(picture), std::move(cdfs)};
}

}  // namespace

EnvironmentMap read_environment(const std::string& path) {
  LoadedImage loaded = load_image(path);
  return blame(path, [&] {
    if (!loaded.is_linear)
      throw InputError("an environment needs linear light, from an EXR, HDR or PFM file");
    if (loaded.image.width > 1 && loaded.image.height == 6 * loaded.image.width)
      throw InputError("it has the shape of a cube map; convert it to latitude and longitude");
    return environment_map_of(std::move(loaded.image));
  });
}

void DeviceEnvironment::load(Device& device, const std::string& path) {
  const EnvironmentMap map = read_environment(path);
  DeviceEnvironment loaded;
  loaded.path_ = path;
  loaded.bytes_ = std::span(map.texels.pixels).size_bytes() + std::span(map.cdfs).size_bytes();
  device.require(loaded.bytes_, "the environment");
  loaded.texels_ = device.copy_of(map.texels.pixels);
  if (!map.cdfs.empty()) loaded.cdfs_ = device.copy_of(map.cdfs);
  loaded.view_ = {
      loaded.texels_.get(), loaded.cdfs_.get(), map.texels.width, map.texels.height, {}, {}, {}};
  *this = std::move(loaded);
}

void DeviceEnvironment::follow(Device& device, const RenderSettings& render) {
  if (render.environment.empty()) {
    *this = {};
    return;
  }
  if (render.environment != path_) load(device, render.environment);
  const Vec3d up = normalize(render.environment_up.value_or(Vec3d{0, 1, 0}));
  // The middle is as near to -z as can be, or else towards +y.
  const Vec3d wanted = std::abs(up.z) < 0.999 ? Vec3d{0, 0, -1} : Vec3d{0, 1, 0};
  const double degrees = std::fmod(std::fmod(render.environment_turn, 360) + 360, 360);
  const Vec3d ahead = turned(normalize(wanted - up * dot(wanted, up)), up, degrees);
  view_.ahead = narrow(ahead);
  view_.right = narrow(cross(ahead, up));
  view_.up = narrow(up);
}

}  // namespace spherelab
