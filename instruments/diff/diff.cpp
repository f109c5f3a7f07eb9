#include "instruments/diff/diff.h"

#include <algorithm>

#include "backends/registry/variant_list.h"
#include "support/image/image_file.h"
#include "support/image/summary.h"
#include "support/input_error.h"
#include "support/progress.h"

namespace spherelab {
namespace {

/// Collects rows against one reference.
class DiffBuilder {
 public:
  DiffBuilder(std::string name, const Image& reference, const ToneMap& map,
              const DiffOptions& options)
      : reference_(reference), map_(map), options_(options) {
    diff_.reference = std::move(name);
    diff_.reference_hash = hash_of(reference);
  }

  DiffRow& add_row(const std::string& name) {
    diff_.rows.emplace_back().name = name;
    return diff_.rows.back();
  }

  void measure(DiffRow& row, const Image& image) {
    row.metrics = compare(reference_, image, options_.tolerance, map_);
    row.hash = hash_of(image);
    std::optional<FlipMap> flip;
    if (row.metrics.differing_bits > 0) {
      flip = flip_map(reference_, image, map_);
      row.visibility = visibility_of(reference_, image, *flip);
    }
    if (options_.overlay && (!diff_.overlay || row.metrics.differing > overlaid_differing_)) {
      diff_.overlay =
          draw_overlay(reference_, image, {*options_.overlay, map_, options_.tolerance, 1},
                       flip ? &*flip : nullptr);
      diff_.overlay_of = row.name;
      overlaid_differing_ = row.metrics.differing;
    }
  }

  void note(std::string text) { diff_.notes.push_back(std::move(text)); }
  Diff finish() { return std::move(diff_); }

 private:
  const Image& reference_;
  ToneMap map_;
  const DiffOptions& options_;
  Diff diff_;
  std::uint64_t overlaid_differing_ = 0;
};

void investigate(DiffBuilder& builder, DiffRow& row, Session& session, const Side& reference,
                 const Side& candidate, const DiffOptions& options) {
  std::optional<PixelPosition> pixel = options.pixel;
  if (options.explain) {
    Explanation& found = row.explanation.emplace();
    found.builds = compare_builds(session, reference.variant, candidate.variant);
    if (row.metrics.differing_bits > 0) {
      found.causes = find_causes(session, reference, candidate);
      found.blame = blame_lines(
          session, reference, candidate, {}, [] { ProgressListener::tell("trying lines", 0); },
          found.causes.harmless);
    }
    const bool can_record = reference.variant.options.user.launch.empty() &&
                            candidate.variant.options.user.launch.empty();
    if (!pixel && can_record) pixel = row.metrics.worst;
  }
  try {
    if (pixel) row.replay = replay_pixel(session, reference, candidate, *pixel);
  } catch (const InputError& error) {
    builder.note(fmt::format("{}: {}", row.name, error.what()));
  }
}

}  // namespace

bool Diff::identical() const {
  return std::ranges::all_of(
      rows, [](const DiffRow& row) { return !row.failure && row.metrics.differing == 0; });
}

std::vector<NamedVariant> variants_to_compare(const std::vector<std::string>& texts,
                                              const Registry& registry, const NoteSink& note) {
  std::vector<NamedVariant> variants = listed_variants(texts, registry, note);
  if (variants.size() >= 2) return variants;
  if (!texts.empty())
    throw InputError("--backend needs two variants or more, as in --backend=aot,nvrtc:math=fast");
  throw Unavailable(
      {"only cpu works here, so there is nothing to compare it with",
       "To check a GPU's result, render an .exr on each machine and diff the two files."});
}

Diff diff_variants(Session& session, std::span<const NamedVariant> variants,
                   const DiffOptions& options) {
  const NamedVariant& first = variants.front();
  const Picture reference = session.picture(first.variant);
  if (options.pixel &&
      (options.pixel->x >= reference.image.width || options.pixel->y >= reference.image.height)) {
    throw InputError("--pixel {},{} is outside the picture, which is {}x{}", options.pixel->x,
                     options.pixel->y, reference.image.width, reference.image.height);
  }
  DiffBuilder builder(first.name, reference.image, session.settings().tone_map(), options);
  if (reference.tally.non_finite > 0) {
    builder.note(
        fmt::format("{} samples of {} were not finite", reference.tally.non_finite, first.name));
  }
  for (const NamedVariant& other : variants.subspan(1)) {
    DiffRow& row = builder.add_row(other.name);
    row.failure = attempt([&] {
      const Picture picture = session.picture(other.variant);
      builder.measure(row, picture.image);
      row.non_finite_samples = picture.tally.non_finite;
      investigate(builder, row, session, {first.variant, reference.image},
                  {other.variant, picture.image}, options);
    });
  }
  for (std::string& note : session.notes().take()) builder.note(std::move(note));
  return builder.finish();
}

Diff diff_images(const NamedImage& reference, const NamedImage& other, const ToneMap& map,
                 const DiffOptions& options) {
  DiffBuilder builder(reference.name, reference.image, map, options);
  builder.measure(builder.add_row(other.name), other.image);
  return builder.finish();
}

Diff diff_files(const std::filesystem::path& reference, const std::filesystem::path& other,
                const Overrides& overrides, DiffOptions options) {
  LoadedImage first = load_image(reference);
  LoadedImage second = load_image(other);
  Image& fuller = first.can_have_alpha ? first.image : second.image;
  const bool drops_alpha = first.can_have_alpha != second.can_have_alpha && !is_opaque(fuller);
  if (drops_alpha) fuller = without_alpha(std::move(fuller));
  const bool is_mixed = first.is_linear != second.is_linear;
  const Overrides recorded = blame((first.is_linear ? other : reference).string(), [&] {
    return parse_flag_line(is_mixed ? first.settings + second.settings : "");
  });
  const ToneMap map = overrides.over(recorded.over({})).tone_map();
  // Bytes over 255 are rounded, which must not push a whole number of steps over the tolerance.
  if (options.tolerance.absolute > 0 && !(first.is_linear && second.is_linear))
    options.tolerance.absolute += 0x1p-23f;
  if (is_mixed) {
    Image& linear = first.is_linear ? first.image : second.image;
    linear = as_stored(develop(linear, map));
  }
  constexpr ToneMap kAsTheyAre{1, 1};
  DiffBuilder builder(reference.string(), first.image,
                      first.is_linear && second.is_linear ? map : kAsTheyAre, options);
  if (drops_alpha) {
    builder.note(fmt::format("{} cannot hold alpha, so both were compared over black",
                             (first.can_have_alpha ? other : reference).string()));
  }
  if (is_mixed) {
    builder.note(
        fmt::format("{} holds linear floats, so it was first taken to 8 bits; --transfer and "
                    "--exposure say how",
                    (first.is_linear ? reference : other).string()));
  }
  blame(reference.string() + " and " + other.string(),
        [&] { builder.measure(builder.add_row(other.string()), second.image); });
  return builder.finish();
}

}  // namespace spherelab
