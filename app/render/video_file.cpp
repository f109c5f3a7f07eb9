#include "app/render/video_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "support/errors.h"
#include "support/files/input_file.h"
#include "support/files/output_file.h"
#include "support/input_error.h"
#include "support/process/child.h"
#include "support/process/mapped_file.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

struct Encoder {
  std::string_view name, options;
};

/// The best first. Builds of ffmpeg that leave out GPL code have only the second for H.264.
constexpr std::array kH264Encoders{Encoder{"libx264", "-crf 17"},
                                   Encoder{"libopenh264", "-b:v 20M"}};
constexpr std::array kWebmEncoders{Encoder{"libvpx-vp9", "-crf 24 -b:v 0 -row-mt 1 -cpu-used 3"}};
constexpr std::array kGifEncoders{Encoder{"gif", "-loop 0"}};

struct Container {
  std::string_view name;  ///< Its extension.
  std::string_view options;
  std::span<const Encoder> encoders;
};

constexpr std::array kContainers{Container{".mp4", "-f mp4 -movflags +faststart", kH264Encoders},
                                 Container{".mov", "-f mov -movflags +faststart", kH264Encoders},
                                 Container{".mkv", "-f matroska", kH264Encoders},
                                 Container{".webm", "-f webm", kWebmEncoders},
                                 Container{".gif", "-f gif", kGifEncoders}};

/// Left to itself, ffmpeg converts as for old television and says nothing, and players then guess.
constexpr std::string_view kToYuv =
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,"
    "format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
constexpr std::string_view kColorTags =
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

/// One palette for all would hold the whole movie in memory.
constexpr std::string_view kToPalette =
    "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:"
    "bayer_scale=5";

constexpr const char* kRemedyForFfmpeg =
    "Install ffmpeg (apt install ffmpeg, or conda install -c conda-forge ffmpeg), name one with "
    "SPHERELAB_FFMPEG, or write pictures with -o NAME%04d.png";

std::string extension_in(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

void add_words(std::vector<std::string>& words, std::string_view text) {
  for (const std::string_view word : split(text, ' ')) words.emplace_back(word);
}

std::string path_of(const Descriptor& file) {
  return fmt::format("/proc/self/fd/{}", file.number());
}

/// The last few lines, each on a new one.
std::string last_words(std::string_view log) {
  std::vector<std::string_view> lines = split(log, '\n');
  std::erase(lines, "");
  const std::span last = std::span(lines).last(std::min<std::size_t>(lines.size(), 6));
  return last.empty() ? "" : fmt::format(":\n{}", fmt::join(last, "\n"));
}

std::string encoders_of(const std::string& program) {
  try {
    const ChildResult listing = run_child({program, "-hide_banner", "-encoders"}, {});
    if (listing.code == 0) return listing.out;
    throw Unavailable({fmt::format("{} does not work; it ended with code {}{}", program,
                                   listing.code, last_words(listing.err)),
                       kRemedyForFfmpeg});
  } catch (const std::system_error& error) {
    throw Unavailable({fmt::format("a movie needs ffmpeg: {}", error.what()), kRemedyForFfmpeg});
  }
}

/// Beside the output, since a folder for temporary files may be too small.
int open_unnamed(const std::filesystem::path& beside) {
  std::string name = beside.parent_path() / ".spherelab-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) {
    throw InputError("cannot write {}: {}", beside.string(),
                     std::generic_category().message(errno));
  }
  unlink(name.c_str());
  return descriptor;
}

}  // namespace

bool is_video(const std::filesystem::path& path) {
  return has_word(names_of(kContainers), extension_in(path));
}

std::string video_extensions() { return either_of(names_of(kContainers)); }

VideoRecipe::VideoRecipe(const std::filesystem::path& output, double frames_a_second)
    : path(output), fps(frames_a_second) {
  const char* const chosen = std::getenv("SPHERELAB_FFMPEG");
  program = chosen != nullptr && *chosen != 0 ? chosen : "ffmpeg";
  const Container& container = named("movie extension", extension_in(path), kContainers);
  const std::string listing = encoders_of(program);
  const auto encoder = std::ranges::find_if(container.encoders, [&](const Encoder& one) {
    // A listing that cannot be read is no reason to give up.
    return listing.find(fmt::format(" {} ", one.name)) != listing.npos ||
           !listing.starts_with("Encoders:");
  });
  if (encoder == container.encoders.end()) {
    throw Unavailable(
        {fmt::format("{} needs the encoder {}, which {} was built without", container.name,
                     either_of(names_of(container.encoders)), program),
         kRemedyForFfmpeg});
  }
  needs_even_sides = encoder->name != "gif";
  add_words(options,
            fmt::format("-c:v {} {} {}", encoder->name, encoder->options, container.options));
  if (needs_even_sides) add_words(options, kColorTags);
}

VideoFile::VideoFile(const VideoRecipe& recipe, std::uint32_t width, std::uint32_t height)
    : path_(recipe.path),
      unnamed_(open_unnamed(path_), "cannot make a temporary file"),
      log_(memfd_create("ffmpeg", MFD_CLOEXEC), "cannot make a temporary file") {
  std::string filters(recipe.needs_even_sides ? kToYuv : kToPalette);
  if (recipe.needs_even_sides && (width % 2 != 0 || height % 2 != 0)) {
    filters = fmt::format("pad={}:{},fillborders=right={}:bottom={}:mode=smear,{}",
                          width + width % 2, height + height % 2, width % 2, height % 2, filters);
  }
  std::vector<std::string> words{recipe.program};
  add_words(words, fmt::format("-hide_banner -loglevel error -y -f rawvideo -pixel_format rgb0 "
                               "-video_size {}x{} -framerate {} -i pipe:0 -vf {}",
                               width, height, recipe.fps, filters));
  words.insert(words.end(), recipe.options.begin(), recipe.options.end());
  // It never sees the user's name for the file, which it might take for an option or an address.
  constexpr int kOutput = 3;
  words.push_back(fmt::format("/proc/self/fd/{}", kOutput));

  std::array ends{-1, -1};
  const Descriptor theirs(pipe2(ends.data(), O_CLOEXEC) == 0 ? ends[0] : -1, "cannot make a pipe");
  input_.emplace(ends[1], "cannot make a pipe");
  fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);  // Only quicker, where it is allowed.
  child_ = start_child(words, {},
                       {{theirs.number(), STDIN_FILENO},
                        {log_.number(), STDOUT_FILENO},
                        {log_.number(), STDERR_FILENO},
                        {unnamed_.number(), kOutput}});
}

VideoFile::~VideoFile() {
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  wait();
}

int VideoFile::wait() {
  input_.reset();
  return wait_for_child(std::exchange(child_, 0));
}

void VideoFile::fail(const std::string& how) const {
  throw InputError(
      "{} was not written, because ffmpeg {}{}\n-o NAME%04d.png writes pictures without it",
      path_.string(), how, last_words(read_whole_file(path_of(log_))));
}

void VideoFile::add(std::span<const Rgba8> picture) {
  for (std::span bytes = std::as_bytes(picture); !bytes.empty();) {
    const ssize_t written = write(input_->number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail(fmt::format("stopped early, with code {}", wait()));
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
}

void VideoFile::finish() {
  if (const int code = wait(); code != 0) fail(fmt::format("ended with code {}", code));
  // Some releases end well though the disk was full, but they do complain.
  const MappedFile movie(path_of(unnamed_));
  if (movie.bytes().empty()) fail("wrote nothing");
  if (read_whole_file(path_of(log_)).find("Error") != std::string::npos) fail("failed");
  write_file(path_, movie.bytes());
}

}  // namespace spherelab
