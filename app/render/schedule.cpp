#include "app/render/schedule.h"

#include <algorithm>

#include "scenes/model/projection.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

std::optional<std::int64_t> parse_bound(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const bool is_negative = text.starts_with('-');
  const std::int64_t size = parse_whole("a frame", text.substr(is_negative ? 1 : 0), 0, UINT32_MAX);
  return is_negative ? -size : size;
}

}  // namespace

FrameSlice parse_frames(std::string_view text) {
  if (text == "all") return {};
  const std::vector<std::string_view> parts = split(text, ':');
  if (text.empty() || parts.size() > 3)
    throw InputError("expected A:B[:STEP] or all, not {}", in_quotes(text));
  const auto first = parse_bound(parts[0]);
  if (parts.size() == 1) return {first, *first == -1 ? std::nullopt : std::optional(*first + 1)};
  return {first, parse_bound(parts[1]),
          parts.size() == 3 ? parse_whole("the step", parts[2], 1, UINT32_MAX) : 1};
}

Shard Shard::divided(Shard part) const {
  return {index + count * part.index,
          checked_whole("the number of shards", 1.0 * count * part.count, 1, UINT32_MAX)};
}

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() != 2) throw InputError("expected I/N, not {}", in_quotes(text));
  const std::uint32_t count = parse_whole("N", parts[1], 1, limits::kFrames);
  return {parse_whole("I, which counts from 0,", parts[0], 0, count - 1), count};
}

Schedule::Schedule(Sequence& sequence, const FrameSlice& frames, const Pacing& pacing)
    : step_(frames.step), pacing_(pacing) {
  // Counting passes through every file, so it is avoided where it can be.
  const auto count = [&] { return static_cast<std::int64_t>(sequence.count()); };
  const auto from_start = [&](std::int64_t bound) {
    return static_cast<std::size_t>(bound < 0 ? std::max<std::int64_t>(count() + bound, 0) : bound);
  };
  first_ = from_start(frames.first.value_or(0));
  std::size_t end = frames.end ? from_start(*frames.end) : sequence.count();
  const bool is_past_the_end = frames.end && end > first_ && !sequence.seek(end - 1);
  if (is_past_the_end) end = sequence.count();
  runs_to_the_end_ = is_past_the_end || frames.end.value_or(-1) < 0;
  if (end <= first_) {
    sequence.require(first_);
    throw InputError("--frames picks none of the frames 0 to {}, and the end is not included",
                     count() - 1);
  }
  frames_ = (end - first_ + step_ - 1) / step_;
  if (size() == 1) alone_ = sequence.time_of(first_);
}

FrameJob Schedule::job(std::size_t picture) const {
  const auto real = [](std::size_t whole) { return static_cast<double>(whole); };
  const std::uint32_t turn = pacing_.turn.value_or(1);
  const bool counts_pictures = pacing_.pictures || (frames_ == 1 && pacing_.turn);
  const double place = size() == 1 ? 0 : real(picture * (frames_ - 1)) / real(size() - 1);
  const std::size_t frame = first_ + static_cast<std::size_t>(std::round(place)) * step_;
  FrameJob job{frame, counts_pictures ? picture : frame, 360.0 * real(picture % turn) / turn,
               alone_};
  if (size() == 1) return job;
  job.time = frames_ == 1
                 ? MovieTime{real(picture), 0, real(size() - 1)}
                 : MovieTime{real(first_) + place * real(step_), real(first_), real(span().last)};
  return job;
}

std::vector<FrameJob> Schedule::jobs_of(Shard shard) const {
  std::vector<FrameJob> jobs;
  for (std::size_t i = shard.index; i < size(); i += shard.count) jobs.push_back(job(i));
  return jobs;
}

Settings settings_of(const FrameJob& job, Settings settings) {
  settings.data.frame = static_cast<std::uint32_t>(job.frame);
  Camera& camera = settings.camera;
  camera = camera_at(camera, job.time);
  if (job.degrees != 0) {
    camera.eye =
        *camera.target + turned(*camera.eye - *camera.target, camera.upward(), job.degrees);
  }
  return settings;
}

std::vector<std::size_t> frames_to_read(const std::vector<FrameJob>& jobs, std::size_t first) {
  std::vector<std::size_t> frames;
  for (const FrameJob& job : jobs) {
    if (job.frame != (frames.empty() ? first : frames.back())) frames.push_back(job.frame);
  }
  return frames;
}

}  // namespace spherelab
