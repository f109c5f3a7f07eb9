#include "scenes/formats/text_frames.h"

#include "support/text/cells.h"

namespace spherelab {

std::optional<Particles> TextFrames::next(Pass pass) {
  is_first_frame_ = tell().offset == 0;
  return read_frame(pass);
}

std::string_view TextFrames::next_line(std::string_view what) {
  if (const auto line = lines_.next()) return *line;
  throw CutShort("{}: the file ends before {}", lines_.place(), what);
}

std::string_view TextFrames::next_content(std::string_view what) {
  lines_.peek(has_content);
  return next_line(what);
}

std::size_t TextFrames::next_count() {
  constexpr std::string_view kWhat = "the number of particles";
  const std::string_view line = next_content(kWhat);
  return on_this_line([&] {
    return parse_whole(kWhat, trim(line.substr(0, line.find('#'))), 0, limits::kSpheres);
  });
}

std::vector<std::string> TextFrames::words_after_rows() {
  if (lines_.ended_mid_line() && !is_first_frame_) {
    reading_.notes.add(
        lines_.place(),
        "the last line has no end; if the file was cut, its last number may lack digits");
  }
  try {
    return words_of(lines_.peek(has_content).value_or(""));
  } catch (const CutShort&) {
    return {};  // This frame is whole; the next call reports the cut.
  }
}

void TextFrames::refuse_further_row(std::size_t count) const {
  throw InputError("{}: the frame has more than the {} particles that its header gives",
                   next_place(), count);
}

void TextFrames::refuse_missing_rows(std::size_t found, std::size_t count) const {
  throw CutShort("{}: the file ends after {} of {} particles", lines_.place(), found, count);
}

}  // namespace spherelab
