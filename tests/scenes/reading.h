#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scenes/load/trajectory.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace spherelab::test {

using Numbers = std::vector<float>;
using Values = std::vector<double>;
using Texts = std::vector<std::string>;

/// x, y and z of each particle; and its radius, for `geometry`.
Numbers centers(const Particles& particles);
Numbers geometry(const Particles& particles);

/// The label of each particle.
Texts each_of(const Labels& labels);

ReadOptions with_format(const char* format);
ReadOptions with_labels(LabelKind labels);
ReadOptions with_columns(Texts columns);
ReadOptions with_column(std::string column);

/// These columns, and the bonds.
ReadOptions wanting(Texts wanted);

/// Marks the test as skipped, or as failed under SPHERELAB_REQUIRE_CHEMFILES=1, unless chemfiles is
/// there. It suits a fixture's SetUp.
void require_chemfiles();

/// Of a column that was wanted.
Values numbers_of(const Particles& particles, std::string_view column);
Texts words_in(const Particles& particles, std::string_view column);

using BondPairs = std::vector<Bond>;

std::string gzipped(std::string_view bytes);
std::string utf16(std::u16string_view text, bool big_endian);

/// Reads files that it writes under one name.
class ReaderTest : public testing::Test {
 protected:
  explicit ReaderTest(std::string name) : name_(std::move(name)) {}

  Trajectory open(std::string_view bytes, const ReadOptions& options = {}) const;

  /// The first frame. `notes` then has what was said of it, a line each.
  Particles load(std::string_view bytes, const ReadOptions& options = {});
  const std::string& notes() const { return notes_; }

  /// Whether reading all frames fails with `message`.
  testing::AssertionResult is_refused(std::string_view bytes, std::string_view message,
                                      const ReadOptions& options = {}) const;

  const Scratch& scratch() const { return scratch_; }

 private:
  std::string name_;
  Scratch scratch_;
  std::string notes_;
};

std::string notes_of(Trajectory& trajectory);

}  // namespace spherelab::test
