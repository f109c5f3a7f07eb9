#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "scenes/formats/frame_reader.h"
#include "scenes/particles/frame_builder.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/parallel.h"

// Parses the rows of a frame on all cores, with the result and the errors of one.
//
// A Parser is a small value with these members:
//   bool is_row(line) const    whether the line counts as a row; cheap
//   void read(line, frame)     adds a row to a FrameBuilder, or throws an InputError
//   ==                         compares what it remembers from line to line
//
// Runs of lines are parsed side by side, each by a copy of the parser, on the guess that the runs
// before it will leave the parser as it was. A run for which that proves wrong, or that fails, is
// parsed again in its turn.

namespace spherelab {

/// The rows end at whichever comes first: these, or the end of the file.
struct RowsEnd {
  std::size_t count = SIZE_MAX;
  LineReader::LineTest before = nullptr;
  std::string_view sign = {};  ///< What every such line holds.
};

namespace rows {

template <class Parser>
struct Share {
  Parser parser;
  FrameBuilder frame = {};
  std::size_t rows = 0;
  bool is_done = false;

  void parse(Lines run, const LineReader& file) {
    std::size_t number = run.first_number;
    try {
      for (; !run.text.empty(); ++number) {
        const std::string_view line = take_line(run.text);
        if (!parser.is_row(line)) continue;
        parser.read(line, frame);
        ++rows;
      }
    } catch (const InputError& error) {
      throw InputError("{}: {}", file.place(number), error.what());
    }
    is_done = true;
  }
};

template <class Parser>
std::vector<Share<Parser>> parse_on_a_guess(std::span<const Lines> runs, const LineReader& file,
                                            const Parser& parser) {
  std::vector<Share<Parser>> shares(runs.size(), {parser});
  if (runs.size() == 1) return shares;
  parallel_for(runs.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    Share<Parser> share{parser};  // Neighbours in `shares` would fight over cache lines.
    try {
      share.parse(runs[i], file);
    } catch (const InputError&) {
      return;
    }
    shares[i] = std::move(share);
  });
  return shares;
}

template <class Parser>
std::size_t parse(std::span<const Lines> runs, const LineReader& file, Parser& parser,
                  FrameBuilder& frame) {
  const Parser guess = parser;
  std::vector<Share<Parser>> shares = parse_on_a_guess(runs, file, guess);
  std::size_t rows = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    Share<Parser>& share = shares[i];
    if (!share.is_done || parser != guess) {
      share = {parser};
      share.parse(runs[i], file);
    }
    blame(file.name(), [&] { frame.append(std::move(share.frame)); });
    parser = std::move(share.parser);
    rows += share.rows;
  }
  return rows;
}

/// A last line with no end is cut short if it makes no sense to `fresh`, a parser that has read
/// nothing. That is all that skipping knows, and it must find the same frames as parsing.
template <class Parser>
std::size_t parse_unended(Lines line, const LineReader& file, const Parser& fresh, Parser& parser,
                          FrameBuilder& frame) {
  try {
    return parse({&line, 1}, file, parser, frame);
  } catch (const InputError&) {
    try {
      Share<Parser>{fresh}.parse(line, file);
    } catch (const InputError& error) {
      throw CutShort("{}", error.what());
    }
    throw;
  }
}

template <class Parser>
std::size_t count(std::span<const Lines> runs, const Parser& parser) {
  std::atomic<std::size_t> total = 0;
  parallel_for(runs.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    std::size_t rows = 0;
    for (std::string_view text = runs[i].text; !text.empty();)
      rows += parser.is_row(take_line(text)) ? 1U : 0U;
    total += rows;
  });
  return total;
}

}  // namespace rows

/// Returns how many rows there were.
template <class Parser>
std::size_t read_rows(LineReader& lines, RowsEnd end, Parser& parser, Pass pass,
                      FrameBuilder& frame) {
  const Parser fresh = parser;
  std::size_t found = 0;
  for (std::size_t last_busy_line = lines.tell().lines_before; found < end.count;) {
    // The first rows go alone: they teach the parser the decimal mark, which would spoil the guess.
    constexpr std::size_t kFirstRows = 256;
    const std::size_t most = std::min(end.count - found, found == 0 ? kFirstRows : SIZE_MAX);
    const std::vector<Lines> runs = lines.next_runs(most, end.before, end.sign);
    if (runs.empty()) break;
    if (lines.ended_mid_line())
      return found + rows::parse_unended(runs[0], lines, fresh, parser, frame);
    const bool parses = pass == Pass::kParse;
    const std::size_t size_before = frame.size();
    const std::size_t rows =
        parses ? rows::parse(runs, lines, parser, frame) : rows::count(runs, parser);
    found += rows;
    if (parses ? frame.size() > size_before : rows > 0) last_busy_line = lines.tell().lines_before;
    if (lines.tell().lines_before - last_busy_line > limits::kIdleLines) {
      refuse_idle_lines(lines.name());
    }
  }
  return found;
}

}  // namespace spherelab
