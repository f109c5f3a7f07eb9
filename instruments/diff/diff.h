#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "instruments/diff/blame.h"
#include "instruments/diff/builds.h"
#include "instruments/diff/replay.h"
#include "scenes/settings/overrides.h"
#include "support/failure.h"
#include "support/image/metrics.h"
#include "support/image/overlay_image.h"

namespace spherelab {

struct DiffOptions {
  Tolerance tolerance{};
  bool explain = false;
  std::optional<PixelPosition> pixel = {};  ///< To replay; with `explain`, by default the worst.
  std::optional<OverlayMode> overlay = {};
};

struct Explanation {
  std::vector<BuildDifference> builds;
  Causes causes;
  Blame blame;
};

/// One picture against the reference.
struct DiffRow {
  std::string name;
  std::optional<Failure> failure;  ///< If it did not render, in which case nothing else is set.
  std::string hash;
  Metrics metrics;
  Visibility visibility;
  std::uint64_t non_finite_samples = 0;
  std::optional<Explanation> explanation;
  std::optional<Replay> replay;
};

struct Diff {
  std::string reference;
  std::string reference_hash;
  std::vector<DiffRow> rows;
  std::vector<std::string> notes;

  /// If asked for, that of the row in which the most pixels differ.
  std::optional<DisplayImage> overlay;
  std::string overlay_of;

  /// Every row rendered, and is the same as the reference within the tolerance.
  bool identical() const;
};

/// As `listed_variants`. Throws if there are not two.
std::vector<NamedVariant> variants_to_compare(const std::vector<std::string>& texts,
                                              const Registry& registry, const NoteSink& note);

/// The first variant is the reference, whose failure is thrown; that of any other is its row.
Diff diff_variants(Session& session, std::span<const NamedVariant> variants,
                   const DiffOptions& options);

struct NamedImage {
  std::string name;
  const Image& image;
};

/// Of two linear images, which `map` takes to 8 bits.
Diff diff_images(const NamedImage& reference, const NamedImage& other, const ToneMap& map,
                 const DiffOptions& options);

/// A linear image is taken to 8 bits as a PNG on the other side records, or else by default;
/// `overrides` go over either.
Diff diff_files(const std::filesystem::path& reference, const std::filesystem::path& other,
                const Overrides& overrides, DiffOptions options);

}  // namespace spherelab
