#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "support/failure.h"

namespace spherelab {

struct FlagGroup {
  std::string_view title;
  std::vector<Flag> flags;
};

struct Example {
  std::string_view command_line;
  std::string_view effect;
};

/// Parsing and --help both come from this description.
struct Subcommand {
  std::string_view name;
  std::string_view operands;  ///< As the usage line shows them.
  std::size_t most_operands;
  std::string_view summary;
  std::vector<FlagGroup> groups;
  std::vector<Example> examples;
  ExitCode (*run)(const Arguments& arguments, const Console& console);

  /// Such a one is left out of the help, the man page and completion.
  bool is_internal() const { return examples.empty(); }
};

Subcommand render_command();

/// `spherelab view` hands its words on to the viewer's own program, whose `run` takes this one's
/// place.
Subcommand view_command();

/// What the viewer starts.
Subcommand worker_command();

Subcommand diff_command();
Subcommand bench_command();
Subcommand info_command();
Subcommand inspect_command();
Subcommand kernel_command();
Subcommand doctor_command();

}  // namespace spherelab
