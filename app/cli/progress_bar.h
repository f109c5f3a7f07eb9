#pragma once

#include <string>

#include "app/cli/console.h"
#include "support/stages.h"

namespace spherelab {

/// One line on a terminal. It appears once work has lasted a moment, and is wiped at the end.
class ProgressBar {
 public:
  ProgressBar(const Console& console, std::string label)
      : enabled_(console.shows_progress()), label_(std::move(label)) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void clear();

  void show(double fraction);

 private:
  bool enabled_;
  bool drawn_ = false;
  std::string label_;
  Stopwatch stopwatch_;
  double elapsed_ms_ = 0;
};

}  // namespace spherelab
