#pragma once

#include <functional>
#include <string>

namespace spherelab {

/// While it lives, it hears of the long work that this thread does.
class ProgressListener {
 public:
  /// Gets what is being done, and the fraction that is done. It may throw to end the work.
  using Hear = std::function<void(const std::string& task, double fraction)>;

  explicit ProgressListener(Hear hear);
  ProgressListener(const ProgressListener&) = delete;
  ProgressListener& operator=(const ProgressListener&) = delete;
  ~ProgressListener();

  static bool is_there();
  /// To the newest of this thread's, if it has one.
  static void tell(const std::string& task, double fraction);

 private:
  Hear hear_;
  const ProgressListener* outer_;
};

}  // namespace spherelab
