#pragma once

#include <string_view>
#include <utility>

#include "scenes/formats/frame_reader.h"
#include "scenes/formats/parallel_rows.h"

namespace spherelab {

/// What the text formats share: a frame is a few lines of header, and a row for each particle.
class TextFrames : public FrameReader {
 public:
  TextFrames(LineReader lines, Reading& reading) : lines_(std::move(lines)), reading_(reading) {}

  std::optional<Particles> next(Pass pass) final;
  Bookmark tell() const final { return lines_.tell(); }
  void seek(Bookmark mark) final { lines_.seek(mark); }
  bool seeks_directly() const final { return lines_.seeks_directly(); }

 protected:
  virtual std::optional<Particles> read_frame(Pass pass) = 0;

  LineReader& lines() { return lines_; }
  Reading& reading() { return reading_; }
  const ReadOptions& options() const { return reading_.options(); }
  const std::string& name() const { return lines_.name(); }
  bool is_first_frame() const { return is_first_frame_; }

  /// These throw CutShort, naming `what`, at the end of the file.
  std::string_view next_line(std::string_view what);
  std::string_view next_content(std::string_view what);
  std::size_t next_count();

  /// Runs `action`. A fault that it finds in a last line with no end is most likely that the rest
  /// was never written, and becomes CutShort.
  template <class Action>
  decltype(auto) unless_cut(Action&& action) {
    try {
      return std::forward<Action>(action)();
    } catch (const InputError& error) {
      if (lines_.ended_mid_line()) throw CutShort("{}", error.what());
      throw;
    }
  }

  /// The same, and blames the fault on the line last read.
  template <class Action>
  decltype(auto) on_this_line(Action&& action) {
    // Not `blame`, which would spell out the place for every line of every header.
    return unless_cut([&] {
      try {
        return std::forward<Action>(action)();
      } catch (const InputError& error) {
        throw InputError("{}: {}", lines_.place(), error.what());
      }
    });
  }

  /// The `count` rows that a header promised.
  template <class Parser>
  Particles read_counted_rows(std::size_t count, Parser& parser, Pass pass) {
    FrameBuilder frame;
    frame.expect(count);
    const std::size_t found = read_rows(lines_, {.count = count}, parser, pass, frame);
    if (found < count) refuse_missing_rows(found, count);
    return std::move(frame).take();
  }

  /// For a frame that ends with its rows: the words of the next line, which it leaves there.
  std::vector<std::string> words_after_rows();
  /// If that is one more row, the header's count was too low.
  [[noreturn]] void refuse_further_row(std::size_t count) const;
  [[noreturn]] void refuse_missing_rows(std::size_t found, std::size_t count) const;

  std::string next_place() const { return lines_.place(tell().lines_before + 1); }

 private:
  LineReader lines_;
  Reading& reading_;
  bool is_first_frame_ = true;
};

}  // namespace spherelab
