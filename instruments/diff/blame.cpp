#include "instruments/diff/blame.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>
#include <utility>

#include "backends/code/ptx_lines.h"
#include "backends/compile/source_text.h"
#include "instruments/diff/tightening.h"
#include "support/files/output_file.h"
#include "support/files/temporary_folder.h"
#include "support/image/metrics.h"
#include "support/input_error.h"
#include "support/parallel.h"
#include "support/report/table.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

std::string names_in(Switches switches) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < switches.size(); ++i) {
    if (switches[i]) names.push_back(kFloatSwitches[i].name);
  }
  return fmt::to_string(fmt::join(names, ", "));
}

BlamedLine blamed(const SourceLine& where, std::string cause) {
  return {where.file, where.line, source_text(where), std::move(cause)};
}

/// A variant and what it drew, which unlike a Side may be one that nobody asked for.
struct RenderedVariant {
  Variant variant;
  Image image;
};

class LineSearch {
 public:
  LineSearch(Session& session, const FrameOptions& options, const Heartbeat& heartbeat,
             std::span<const std::string> harmless)
      : session_(session), options_(options), heartbeat_(heartbeat), harmless_(harmless) {}

  Blame run(const Side& reference, const Side& candidate) && {
    try {
      const RenderedVariant first = tightened_towards(reference, candidate);
      const RenderedVariant second = tightened_towards(candidate, reference);
      if (const Metrics left = difference(first.image, second.image); left.differing > 0)
        compare_code(first.variant, second.variant, left);
    } catch (const InputError& error) {
      doubt(fmt::format("Lines cannot be named: {}", error.what()));
    } catch (const BuildError& error) {
      doubt(fmt::format("Lines cannot be named: {}", trim(error.what())));
    }
    std::ranges::stable_sort(blame_.lines, std::greater(), [](const BlamedLine& line) {
      return std::pair(line.differing, line.differing_8bit);
    });
    return std::move(blame_);
  }

 private:
  void doubt(std::string note) {
    blame_.notes.push_back(std::move(note));
    blame_.is_exact = false;
  }

  Metrics difference(const Image& a, const Image& b) const {
    return compare(a, b, {}, session_.settings().tone_map());
  }

  /// Code that was built in has no lines and few options, so nvrtc stands in for it. The search's
  /// ends show whether that was fair.
  Variant compiling_now(Variant variant) const {
    const Registry& registry = session_.registry();
    const UserCode& user = variant.options.user;
    if (user.kernel.empty() && user.links.empty()) variant.backend = "nvrtc";
    if (const auto obstacle = registry.obstacle(variant.backend))
      throw InputError("that needs {}, and {}", variant.backend, obstacle->reason);
    return variant;
  }

  SceneTraits traits_for(const Variant& variant) {
    return session_.traits_on(session_.registry().device_for(variant));
  }

  std::string ptx_of(const Variant& variant) {
    heartbeat_();
    const Registry& registry = session_.registry();
    const Target target{CodeKind::kPtx, registry.device_for(variant)->info().architecture};
    return registry.backend_for(variant).emit(target, variant.options, traits_for(variant)).image;
  }

  Ptx ptx_with_lines(Variant variant) {
    variant.options.lineinfo = true;
    return Ptx(ptx_of(variant));
  }

  std::string exact_functions_for(const Variant& tight) {
    const TemporaryFolder folder;
    Variant variant{tight.backend == "lto" ? "nvrtc" : tight.backend, {}};
    variant.options.math = tight.options.math;
    variant.options.toolkit = tight.options.toolkit;
    variant.options.user.kernel = folder / "exact.cu";
    write_file(variant.options.user.kernel, exact_functions_source());
    return as_part_of_a_module(ptx_of(variant));
  }

  /// Renders each text as `variant`, and hands on its picture. Several are compiled at once.
  void render_each(const Variant& variant, std::size_t count,
                   const std::function<std::string(std::size_t)>& ptx,
                   const std::function<void(std::size_t, Image)>& use) {
    const Backend& backend = session_.registry().backend_for(variant);
    const SceneTraits traits = traits_for(variant);
    const auto load = [&](std::size_t i) { return backend.load(ptx(i), variant.options, traits); };
    std::deque<std::future<std::unique_ptr<Kernel>>> loading;
    for (std::size_t done = 0; done < count; ++done) {
      while (done + loading.size() < count && std::cmp_less(loading.size(), thread_count()))
        loading.push_back(std::async(std::launch::async, load, done + loading.size()));
      do {
        heartbeat_();
      } while (loading.front().wait_for(std::chrono::milliseconds(200)) !=
               std::future_status::ready);
      Renderer renderer{variant, loading.front().get()};
      loading.pop_front();
      if (!renderer.kernel) throw InputError("{} cannot run rewritten code", variant.backend);
      session_.render(renderer, options_);
      use(done, session_.film_of(renderer).read());
    }
  }

  /// Blames the lines of `side` for the switches in which it is the looser, and returns it without
  /// them.
  RenderedVariant tightened_towards(const Side& side, const Side& other) {
    const Switches switches = looser_in(side.variant.options.math, other.variant.options.math);
    if (switches.none()) return {side.variant, side.image};
    Variant loose = compiling_now(side.variant);
    if (!loose.options.user.links.empty()) loose.backend = "lto";  // nvcc links no PTX.
    Variant variant = loose;
    variant.options.math = tightened(loose.options.math, switches);
    RenderedVariant tight{variant, variant == other.variant
                                       ? other.image
                                       : session_.picture(variant, options_).image};
    if (difference(side.image, tight.image).differing == 0) return tight;

    const bool has_intrinsics = loose.options.math.intrinsics && !variant.options.math.intrinsics;
    const Tightener tightener(ptx_with_lines(loose), ptx_with_lines(variant), switches,
                              has_intrinsics ? exact_functions_for(variant) : "");
    // The two ends, and then each switch by itself.
    std::vector<Switches> trials{{}, switches};
    for (std::size_t i = 0; i < switches.size() && switches.count() > 1; ++i) {
      if (switches[i]) trials.push_back(Switches().set(i));
    }
    std::optional<Image> all_tight;
    Switches guilty;
    render_each(
        loose, trials.size(), [&](std::size_t i) { return tightener.ptx_with(trials[i]); },
        [&](std::size_t i, Image image) {
          if (i == 0) check_end("no line loose", image, {tight.variant, tight.image});
          if (i == 1) check_end("every line loose", image, side);
          if (i > 1 && difference(*all_tight, image).differing > 0) guilty |= trials[i];
          if (i == 0) all_tight = std::move(image);
        });
    try_each_line(loose, tightener, guilty.any() ? guilty : switches, *all_tight);
    return tight;
  }

  void check_end(std::string_view end, const Image& rewritten, const Side& real) {
    const std::uint64_t pixels = difference(real.image, rewritten).differing;
    if (pixels == 0) return;
    doubt(
        fmt::format("With {}, the rewritten code does NOT match {}: {} pixels differ, so the "
                    "counts are only a guide.",
                    end, real.variant.name(), with_commas(pixels)));
  }

  void try_each_line(const Variant& loose, const Tightener& tightener, Switches switches,
                     const Image& all_tight) {
    std::vector<SourceLine> lines;
    for (const auto& [line, bearing] : tightener.lines()) {
      if ((bearing & switches).any()) lines.push_back(line);
    }
    const std::size_t found_before = blame_.lines.size();
    render_each(
        loose, lines.size(), [&](std::size_t i) { return tightener.ptx_with(switches, lines[i]); },
        [&](std::size_t i, const Image& image) {
          const Metrics change = difference(all_tight, image);
          if (change.differing == 0) return;
          add_line(blamed(lines[i], names_in(tightener.lines().at(lines[i]) & switches)), change);
        });
    if (blame_.lines.size() == found_before) doubt("No line changes the picture by itself.");
  }

  void add_line(BlamedLine line, const Metrics& change) {
    line.differing = change.differing;
    line.differing_8bit = change.differing_8bit;
    blame_.lines.push_back(std::move(line));
  }

  /// Two compilers' code cannot be mixed, so these lines are read and not tried.
  void compare_code(const Variant& first, const Variant& second, const Metrics& change) {
    std::vector<std::string> causes = differing_options(first.options, second.options);
    std::erase_if(causes, [&](const std::string& name) { return has_word(harmless_, name); });
    if (first.backend != second.backend && !has_word(harmless_, "backend"))
      causes.emplace_back("compiler");
    std::vector<LineComparison> lines;
    if (first.options.user.main_file() == second.options.user.main_file())
      lines = compare_lines(ptx_with_lines(compiling_now(first)),
                            ptx_with_lines(compiling_now(second)));
    std::erase_if(lines, [](const LineComparison& line) { return !line.is_other_arithmetic; });
    const std::string cause = fmt::to_string(fmt::join(causes, ", "));
    if (lines.size() == 1) return add_line(blamed(lines[0].where, cause), change);
    for (const LineComparison& line : lines) blame_.lines.push_back(blamed(line.where, cause));
    doubt(fmt::format("{} pixels differ for no arithmetic option. {}",
                      with_commas(change.differing),
                      lines.empty() ? "No line that both builds have shows other arithmetic."
                                    : "The lines with no count were compiled to other arithmetic, "
                                      "and cannot be tried one by one."));
  }

  Session& session_;
  const FrameOptions& options_;
  const Heartbeat& heartbeat_;
  std::span<const std::string> harmless_;
  Blame blame_;
};

}  // namespace

Blame blame_lines(Session& session, const Side& reference, const Side& candidate,
                  const FrameOptions& options, const Heartbeat& heartbeat,
                  std::span<const std::string> harmless) {
  return LineSearch(session, options, heartbeat, harmless).run(reference, candidate);
}

}  // namespace spherelab
