#include "app/render/resume.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "backends/compile/user_code.h"
#include "scenes/load/frame_queue.h"
#include "scenes/settings/overrides.h"
#include "support/failure.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

bool is_there(const std::string& picture) {
  std::error_code absent;
  return fs::is_regular_file(picture, absent);
}

/// The flags in which a record differs from `settings`.
std::vector<std::string> changed_flags(const Metadata& record, ImageFormat format,
                                       const Settings& settings) {
  const Settings then = parse_flag_line(text_under("Settings", record).value_or("")).over({});
  const Settings now = as_shown_in(format, settings);
  std::vector<std::string> flags;
  for (const Setting& setting : all_settings()) {
    if (setting.get(then) != setting.get(now)) flags.push_back("--" + setting.flag_name());
  }
  return flags;
}

struct Witness {
  FrameJob job;
  Metadata record;
  SuitedSpan suited;
};

/// One of the first few pictures, with the span that most of them have. Every shard finds the same.
std::optional<Witness> find_witness(const Schedule& schedule, const OutputName& output) {
  constexpr std::size_t kMostAsked = 9;
  std::vector<Witness> witnesses;
  for (const FrameJob& job : schedule.jobs_of({})) {
    if (witnesses.size() == kMostAsked) break;
    if (!is_there(output.of(job.number))) continue;
    attempt([&] {
      const Metadata record = read_record(output.of(job.number));
      if (const auto span = span_in(record)) witnesses.push_back({job, record, *span});
    });
  }
  if (witnesses.empty()) return std::nullopt;
  return std::ranges::max(witnesses, {}, [&](const Witness& one) {
    return std::ranges::count(witnesses, one.suited, &Witness::suited);
  });
}

/// A PNG with no digests, as the first release and the library write them, is judged by its age.
std::string objection_by_age(const std::string& picture, const Metadata& record,
                             const PresentRun& run) {
  const auto recorded = [&](const char* key) { return text_under(key, record).value_or(""); };
  if (recorded("Scene") != as_utf8(run.sequence.name())) return "the scene has another name";
  const KernelOptions then = parse_variant(recorded("Variant")).options;
  const UserCode& code = run.options.user;
  if (then.math != run.options.math || then.user.kernel != code.kernel ||
      then.user.shader != code.shader || then.user.launch != code.launch ||
      then.user.links != code.links || compiler_options(then) != compiler_options(run.options) ||
      recorded("Macros") != code.macros())
    return "the arithmetic or your code has changed";
  for (const auto& files : {run.scene.files, files_of(code).paths}) {
    for (const std::string& file : files) {
      if (fs::last_write_time(file) > fs::last_write_time(picture)) return file + " is newer";
    }
  }
  return "";
}

struct PictureCheck {
  bool is_there = false;
  std::string objection;
  Metadata record;  ///< While the picture's spheres are still to be checked.
};

/// All that can be told without reading the frame.
PictureCheck look_at(const FrameJob& job, const PresentRun& run) {
  const std::string picture = run.output.of(job.number);
  if (!is_there(picture)) return {};
  PictureCheck check{true, "", {}};
  Metadata record;
  const auto damage = attempt([&] {
    record = read_record(picture);
    const Settings settings = settings_of(job, run.scene.settings);
    if (!text_under("Settings", record)) {
      check.objection = needs_sidecar(format_of(picture))
                            ? "PPM and PFM get a record of their settings only under --resume"
                            : "there is no record of the settings";
    } else if (const auto flags = changed_flags(record, format_of(picture), settings);
               !flags.empty()) {
      check.objection = fmt::format(
          "the settings have changed: {}{}", fmt::join(flags, ", "),
          has_word(flags, "--eye") || has_word(flags, "--color-range")
              ? " (unless they are given, the camera and the colour range follow the data)"
              : "");
    } else if (!text_under("Spheres", record)) {
      check.objection = objection_by_age(picture, record, run);
    } else {
      check.record = record;
    }
  });
  if (damage) check.objection = record.empty() ? "the file is cut off or damaged" : damage->message;
  return check;
}

std::string objection_to(const Metadata& then, const Metadata& now) {
  for (const auto& [keyword, objection] :
       {std::pair("Arithmetic", "the arithmetic has changed"),
        {"Compiler", "the variant's macros, flags or toolkit have changed"},
        {"Code", "your code or its macros have changed"},
        {"Environment", "the environment's picture has changed"},
        {"Texture", "the texture has changed"},
        {"Spheres", "the spheres have changed"},
        {"Legend", "the legend has changed"},
        {"Label", "the label has changed"},
        {"Unit", "the scale bar's unit has changed"}}) {
    if (text_under(keyword, then) != text_under(keyword, now)) return objection;
  }
  return "";
}

void check_spheres(const std::vector<FrameJob>& jobs, std::vector<PictureCheck>& checks,
                   const PresentRun& run, const std::function<void(const std::string&)>& on_note) {
  std::vector<FrameJob> doubtful;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (!checks[i].record.empty()) doubtful.push_back(jobs[i]);
  }
  if (doubtful.empty()) return;
  const auto record_of = [&](const Scene& scene) {
    return run.recorder.record(scene.settings, scene.own_settings, captions_of(scene),
                               digest_of(scene));
  };
  std::size_t frame = run.scene.settings.data.frame;
  Metadata now = record_of(run.scene);
  FrameQueue queue(run.sequence, run.scene.settings, frames_to_read(doubtful, frame),
                   readers_for(run.sequence));
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (checks[i].record.empty()) continue;
    if (std::exchange(frame, jobs[i].frame) != jobs[i].frame) {
      const Scene scene = queue.pop();
      std::ranges::for_each(scene.notes, on_note);
      now = record_of(scene);
    }
    checks[i].objection = objection_to(checks[i].record, now);
  }
}

}  // namespace

Beginning begin_as_before(Sequence& sequence, const Schedule& schedule, const OutputName& output,
                          Framing framing) {
  const Span whole = schedule.span();
  const auto witness = find_witness(schedule, output);
  std::vector<std::string> notes;
  const Span span = witness ? witness->suited.span : whole;
  if (span != whole && (witness->suited.was_to_the_end || span.last >= whole.last) &&
      span.first <= whole.first && sequence.seek(span.last)) {
    Scene scene = sequence.begin(span, framing);
    bool is_same = false;
    attempt([&] {
      is_same = changed_flags(witness->record, format_of(output.of(0)),
                              settings_of(witness->job, scene.settings))
                    .empty();
    });
    if (is_same) {
      scene.notes.push_back(
          fmt::format("the camera and the colour range suit frames {} to {}, as in the finished "
                      "pictures; without --resume they would suit {} to {}",
                      span.first, span.last, whole.first, whole.last));
      return {std::move(scene), witness->suited};
    }
    notes = std::move(scene.notes);  // A sequence says each only once.
  }
  Scene scene = sequence.begin(whole, framing);
  std::erase_if(notes, [&](const std::string& note) { return has_word(scene.notes, note); });
  scene.notes.insert(scene.notes.begin(), notes.begin(), notes.end());
  return {std::move(scene), {whole, schedule.runs_to_the_end()}};
}

std::vector<RedonePicture> drop_finished(std::vector<FrameJob>& jobs, const PresentRun& run,
                                         const std::function<void(const std::string&)>& on_note) {
  std::vector<PictureCheck> checks;
  checks.reserve(jobs.size());
  for (const FrameJob& job : jobs) checks.push_back(look_at(job, run));
  check_spheres(jobs, checks, run, on_note);

  std::vector<FrameJob> unfinished;
  std::vector<RedonePicture> redone;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const PictureCheck& check = checks[i];
    if (!check.objection.empty())
      redone.push_back({run.output.of(jobs[i].number), check.objection});
    if (!check.is_there || !check.objection.empty()) unfinished.push_back(jobs[i]);
  }
  jobs = std::move(unfinished);
  return redone;
}

}  // namespace spherelab
