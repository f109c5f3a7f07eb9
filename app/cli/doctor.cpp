#include <fmt/core.h>

#include "app/cli/shared_flags.h"
#include "app/doctor/checkup.h"
#include "support/report/json.h"

namespace spherelab {
namespace {

Json findings_json(const std::vector<Finding>& findings, const char* detail_key) {
  Json all = Json::array();
  for (const Finding& finding : findings) {
    Json json{{"name", finding.name}, {"available", !finding.obstacle}};
    if (!finding.detail.empty()) json[detail_key] = finding.detail;
    if (finding.obstacle)
      json.update({{"reason", finding.obstacle->reason}, {"remedy", finding.obstacle->remedy}});
    all.push_back(json);
  }
  return all;
}

/// An obstacle that is among those `told` already is only referred to.
std::string findings_text(const std::vector<Finding>& findings, std::vector<Finding>& told) {
  std::string text;
  for (const Finding& finding : findings) {
    text += fmt::format("  {:<11} {:<4} ", finding.name, finding.obstacle ? "NO" : "ok");
    const auto is_same = [&](const Finding& other) {
      return other.obstacle->reason == finding.obstacle->reason;
    };
    if (!finding.obstacle) {
      text += finding.detail + "\n";
    } else if (const auto same = std::ranges::find_if(told, is_same); same != told.end()) {
      text += fmt::format("see {}\n", same->name);
    } else {
      text += fmt::format("{}\n{:19}{}\n", finding.obstacle->reason, "", finding.obstacle->remedy);
      told.push_back(finding);
    }
  }
  return text;
}

ExitCode run_doctor(const Arguments& arguments, const Console& console) {
  const Registry registry = registry_from(arguments);
  if (console.shows_progress())
    console.note("trying each backend; the first time, that includes compiling");
  const Checkup checkup = check_up(registry);
  if (arguments.is_on("json")) {
    print(to_text({{"machine", findings_json(checkup.machine, "detail")},
                   {"backends", findings_json(checkup.backends, "hash")}}));
  } else {
    std::vector<Finding> told;
    print("Machine\n" + findings_text(checkup.machine, told));
    print("\nBackends, with the hash of a tiny picture\n" + findings_text(checkup.backends, told));
  }
  return checkup.any_backend_works() ? ExitCode::kDone : ExitCode::kUnavailable;
}

}  // namespace

Subcommand doctor_command() {
  return {"doctor",
          "",
          0,
          "Say what works on this machine, and how to mend what does not",
          {{"Flags", {json_flag()}}, machine_flags()},
          {{"doctor", "Driver, GPUs, toolkit, and a trial of each backend"}},
          run_doctor};
}

}  // namespace spherelab
