#include "app/cli/dispatch.h"

#include <csignal>
#include <cstdlib>

#include "app/cli/help.h"
#include "app/cli/interrupt.h"
#include "app/cli/manual.h"
#include "app/cli/shared_flags.h"
#include "support/input_error.h"
#include "support/parallel.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

std::vector<Subcommand> with_common_flags(std::vector<Subcommand> commands) {
  for (Subcommand& command : commands) {
    std::vector<Flag>& flags = command.groups.front().flags;
    flags.push_back({"quiet", "", "No notes or progress, only errors", 'q'});
    flags.push_back({"help", "", "Show this", 'h'});
  }
  return commands;
}

const Subcommand& command_called(std::string_view word, const std::vector<Subcommand>& commands) {
  std::vector<std::string_view> choices;
  for (const Subcommand& command : commands) {
    if (command.name == word) return command;
    if (!command.is_internal()) choices.push_back(command.name);
  }
  throw InputError("{}", unknown_name("command", word, choices));
}

ExitCode run_command(const Subcommand& command, std::span<const std::string> words) {
  std::vector<Flag> flags;
  for (const FlagGroup& group : command.groups) {
    flags.insert(flags.end(), group.flags.begin(), group.flags.end());
  }
  refuse_finish_flags(flags, words);
  const Arguments arguments(flags, words);
  if (arguments.is_on("help")) {
    print(command_help(command));
    return ExitCode::kDone;
  }
  if (arguments.operands().size() > command.most_operands) {
    throw InputError("stray word {}; see spherelab {} --help",
                     in_quotes(arguments.operands()[command.most_operands]), command.name);
  }
  std::optional<ThreadLimit> limit;
  if (const auto threads = arguments.value("threads")) {
    limit.emplace(parse_whole("--threads", *threads, 1, 4096));
  }
  const Console console(arguments.is_on("quiet"));
  const ExitCode code = command.run(arguments, console);
  // Not before, so that bad input gets its one message.
  for (const std::string& note : arguments.notes()) console.note(note);
  return code;
}

ExitCode dispatch(const std::vector<Subcommand>& commands, std::span<const std::string> words) {
  if (words.empty()) {
    throw InputError("name a command, as in spherelab render; --help lists them");
  }
  if (words[0] == "--version") {
    print(version_text());
  } else if (words[0] == "--man-page") {
    print(man_page(commands));
  } else if (words[0] == "--completion") {
    print(completion_script(commands, words.size() > 1 ? words[1] : ""));
  } else if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print(words.size() > 1 ? command_help(command_called(words[1], commands))
                           : general_help(commands));
  } else {
    return run_command(command_called(words[0], commands), words.subspan(1));
  }
  return ExitCode::kDone;
}

ExitCode run_and_report(const std::vector<Subcommand>& commands,
                        std::span<const std::string> words) {
  try {
    return dispatch(commands, words);
  } catch (const Interrupted& interrupt) {
    complain("interrupted; no file was left half-written");
    // Dying of the signal, unlike an exit code, also stops a shell's loop around this command.
    static_cast<void>(std::signal(interrupt.signal_number, SIG_DFL));
    static_cast<void>(std::raise(interrupt.signal_number));
    return static_cast<ExitCode>(128 + interrupt.signal_number);
  } catch (const std::exception& error) {
    const Failure failure = failure_of(error);
    complain(failure.message);
    return failure.code;
  }
}

}  // namespace

int run_program(std::vector<Subcommand> commands, int argc, char** argv) {
  // A closed pipe or a file size limit then fails the write, which is reported like any other.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  const ExitCode code = run_and_report(with_common_flags(std::move(commands)),
                                       std::vector<std::string>(argv + 1, argv + argc));
  // CUDA's exit handlers would wait for a kernel that never ends. All output is written by now.
  if (code == ExitCode::kDeviceFailed) std::_Exit(static_cast<int>(code));
  return static_cast<int>(code);
}

}  // namespace spherelab
