#include <fmt/format.h>

#include <algorithm>

#include "instruments/diff/diff_report.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

std::vector<std::string> cells_of(const DiffRow& row) {
  if (row.failure) return {row.name, "failed"};
  const Metrics& m = row.metrics;
  if (!m.worst) return {row.name, "identical", "", "", "", "", "", with_commas(m.non_finite)};
  return {row.name,
          fmt::format("{} ({:.3g}%)", with_commas(m.differing),
                      100.0 * static_cast<double>(m.differing) / static_cast<double>(m.pixels)),
          with_commas(m.differing_8bit),
          fmt::format("{:.3g}", m.max_abs),
          with_commas(m.max_ulp),
          fmt::format("{:.3g}", m.rmse),
          fmt::format("{:.1f} dB", m.psnr()),
          with_commas(m.non_finite),
          fmt::format("{},{}", m.worst->x, m.worst->y)};
}

/// Empty if no picture differs.
std::string visibility_as_text(const std::vector<DiffRow>& rows) {
  Table table({{"", Align::kLeft},
               {"relative MSE"},
               {"FLIP"},
               {"max FLIP"},
               {"would anyone see it?", Align::kLeft}});
  bool any_differs = false;
  for (const DiffRow& row : rows) {
    if (row.metrics.differing_bits == 0) continue;
    any_differs = true;
    const Visibility& v = row.visibility;
    table.add({row.name, fmt::format("{:.3g}", v.relative_mse), fmt::format("{:.3g}", v.flip),
               fmt::format("{:.3g}", v.flip_max), std::string(v.verdict())});
  }
  return any_differs ? "\n" + table.as_text() : "";
}

std::string builds_as_text(const std::vector<BuildDifference>& builds, const std::string& reference,
                           const std::string& candidate) {
  if (builds.empty()) return "The builds are alike.\n";
  Table table({{"", Align::kLeft}, {reference, Align::kLeft}, {candidate, Align::kLeft}});
  for (const BuildDifference& build : builds)
    table.add({build.what, build.reference, build.candidate});
  return "The builds differ in:\n" + table.as_text("  ");
}

std::string causes_as_text(const Causes& causes) {
  std::string text;
  const auto list = [&](std::string_view title, const std::vector<std::string>& names) {
    if (!names.empty()) text += fmt::format("{}: {}\n", title, fmt::join(names, ", "));
  };
  list(causes.found.size() == 1 ? "Cause" : "Causes", causes.found);
  if (causes.found.empty() && causes.untested.empty()) {
    text += "No single option changes the picture. The kernel may give other bits on each run.\n";
  }
  list("No effect", causes.harmless);
  list("Not tested, as no backend here can change it alone", causes.untested);
  return text;
}

std::string blame_as_text(const Blame& blame) {
  constexpr std::size_t kMostLines = 10;
  const auto count = [](std::optional<std::uint64_t> pixels) {
    return pixels ? with_commas(*pixels) : "?";
  };
  Table table({{"pixels"},
               {"in 8 bits"},
               {"cause", Align::kLeft},
               {"line", Align::kLeft},
               {"", Align::kLeft}});
  for (const BlamedLine& line :
       std::span(blame.lines).first(std::min(blame.lines.size(), kMostLines))) {
    table.add({count(line.differing), count(line.differing_8bit), line.cause,
               line.file.empty() ? "the maths library" : fmt::format("{}:{}", line.file, line.line),
               line.text});
  }
  std::string text =
      blame.lines.empty() ? "" : "What each line changes by itself:\n" + table.as_text("  ");
  if (blame.lines.size() > kMostLines)
    text += fmt::format("  and {} more, which --json lists\n", blame.lines.size() - kMostLines);
  for (const std::string& note : blame.notes) text += note + "\n";
  return text;
}

std::string routes_as_text(const RouteCounts& routes) {
  std::string text = fmt::format(
      "Of the pixels whose bits differ, {} hit another sphere and {} only round differently.\n",
      with_commas(routes.other_sphere), with_commas(routes.rounding));
  if (routes.unknown > 0) {
    text += fmt::format("For {} more it is not known, because recording changed their bits.\n",
                        with_commas(routes.unknown));
  }
  return text;
}

std::string step_of(const kernel::Event& event) {
  return fmt::format("sample {}, bounce {}, {}", event.sample, event.bounce,
                     name_of(event.quantity));
}

kernel::Event as_event(const Rgba& pixel) {
  using kernel::bits_of;
  return {0,
          0,
          kernel::Quantity::kRadiance,
          {bits_of(pixel.red), bits_of(pixel.green), bits_of(pixel.blue)}};
}

std::string both_values(const Parting& parting, const std::string& reference,
                        const std::string& candidate) {
  Table table({{"", Align::kLeft}, {"", Align::kLeft}, {"", Align::kLeft}, {"", Align::kLeft}});
  const auto add = [&](const std::string& name, const std::optional<kernel::Event>& event) {
    if (!event) return table.add({name, "has no more steps"});
    const bool is_elsewhere = step_of(*event) != step_of(parting.either());
    table.add(
        {name, decimal_of(*event), hex_of(*event), is_elsewhere ? "at " + step_of(*event) : ""});
  };
  add(reference, parting.reference);
  add(candidate, parting.candidate);
  return table.as_text("  ").substr(1);  // Without the empty line of headings.
}

std::string details_of(const DiffRow& row, const std::string& reference) {
  if (row.failure) return row.failure->message + "\n";
  std::string text;
  if (row.non_finite_samples > 0)
    text += fmt::format("{} samples were not finite.\n", with_commas(row.non_finite_samples));
  if (row.explanation) text += builds_as_text(row.explanation->builds, reference, row.name);
  if (row.explanation && row.metrics.worst) {
    text += causes_as_text(row.explanation->causes) + blame_as_text(row.explanation->blame);
    if (row.replay) text += routes_as_text(row.replay->routes);
  }
  if (row.replay) text += replay_as_text(*row.replay, reference, row.name);
  return text;
}

std::string conclusion_of(const Diff& diff) {
  const auto any = [&](auto holds) { return std::ranges::any_of(diff.rows, holds); };
  if (any([](const DiffRow& row) { return row.metrics.differing > 0; })) return "different";
  if (!diff.identical()) return "not all could be compared";
  return any([](const DiffRow& row) { return row.metrics.differing_bits > 0; })
             ? "the same within the tolerance"
             : "identical";
}

}  // namespace

std::string replay_as_text(const Replay& replay, const std::string& reference,
                           const std::string& candidate) {
  const auto values = [&](const Parting& parting) {
    return both_values(parting, reference, candidate);
  };
  std::string text = fmt::format("Pixel {},{} is:\n", replay.pixel.x, replay.pixel.y) +
                     values({as_event(replay.reference_value), as_event(replay.candidate_value)});
  for (const auto& [name, reproduced] : {std::pair(reference, replay.reference_reproduced),
                                         {candidate, replay.candidate_reproduced}}) {
    if (reproduced) continue;
    text += fmt::format(
        "The replay does NOT reproduce this pixel on {}: recording changed the code, so the steps "
        "below are only a guide.\n",
        name);
  }
  if (const auto& parting = replay.first_parting) {
    text += fmt::format("They first part at {}:\n", step_of(parting->either())) + values(*parting);
  } else {
    text +=
        replay.is_complete
            ? "Every step of every sample is the same; only averaging them comes after.\n"
            : "The steps are the same as far as the record goes; use fewer --samples to see all.\n";
  }
  if (const auto& parting = replay.first_other_hit) {
    text += fmt::format("They first hit something else at {}:\n", step_of(parting->either())) +
            values(*parting);
  }
  return text;
}

std::string diff_as_text(const Diff& diff) {
  Table table({{"", Align::kLeft},
               {"differing"},
               {"in 8 bits"},
               {"max abs"},
               {"max ULP"},
               {"RMSE"},
               {"PSNR"},
               {"non-finite"},
               {"worst"}});
  for (const DiffRow& row : diff.rows) table.add(cells_of(row));
  std::string text = fmt::format("Against {}: {}\n\n", diff.reference, conclusion_of(diff)) +
                     table.as_text() + visibility_as_text(diff.rows);
  for (const DiffRow& row : diff.rows) {
    if (const std::string details = details_of(row, diff.reference); !details.empty()) {
      text += fmt::format("\n== {} ==\n{}", row.name, details);
    }
  }
  return text;
}

}  // namespace spherelab
